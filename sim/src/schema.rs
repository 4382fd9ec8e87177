//! The JSON Schemas of the types that are read by hand, and so cannot derive one.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::{
    actor::{ActorList, ActorSpec},
    base::Color,
    text::FontId,
    vars::Value,
};

macro_rules! schema {
    ($name:ident, $describe:expr) => {
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                $describe(generator)
            }
        }
    };
}

schema!(ActorList, Option::<Vec<ActorSpec>>::json_schema);
schema!(Color, |_| {
    json_schema!({ "type": "string", "pattern": "^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" })
});
schema!(FontId, |_| json_schema!({ "type": ["number", "string"] }));
schema!(Value, |_| json_schema!({ "type": ["number", "string", "boolean"] }));
