//! Putting a module's functions in the order of their names.
//!
//! Copies of one generic function are much alike, but the linker scatters them, and gzip sees only
//! the last 32 kB. Side by side they make a game about a fifteenth smaller to download.

use std::{collections::HashMap, convert::Infallible};

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

type Result<T> = std::result::Result<T, Error>;

/// The same module with its functions sorted, and without their names.
pub fn by_name(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    Order::of(bytes)?.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

/// The new index of each function. Imported ones come first, and keep theirs.
struct Order(Vec<u32>);

impl Order {
    fn of(bytes: &[u8]) -> Result<Self> {
        let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::ImportSection(imports) => {
                    let imports = imports.into_imports().flatten();
                    imported =
                        imports.filter(|it| matches!(it.ty, TypeRef::Func(_))).count() as u32;
                }
                Payload::FunctionSection(functions) => own = functions.count(),
                Payload::CustomSection(section) => names.extend(names_in(&section)),
                _ => {}
            }
        }
        let mut sorted = Vec::from_iter(imported..imported + own);
        sorted.sort_by_key(|index| names.get(index));
        let mut places = Vec::from_iter(0..imported + own);
        sorted.into_iter().zip(imported..).for_each(|(old, new)| places[old as usize] = new);
        Ok(Self(places))
    }

    /// What a section has for each of the module's own functions, in their new order.
    fn arrange<T>(&self, items: impl IntoIterator<Item = wasmparser::Result<T>>) -> Result<Vec<T>> {
        let items = items.into_iter().collect::<wasmparser::Result<Vec<T>>>()?;
        let mut placed = Vec::from_iter(self.0[self.0.len() - items.len()..].iter().zip(items));
        placed.sort_by_key(|(place, _)| **place);
        Ok(placed.into_iter().map(|(_, item)| item).collect())
    }
}

fn names_in(section: &CustomSectionReader) -> Vec<(u32, String)> {
    let KnownCustom::Name(parts) = section.as_known() else { return Vec::new() };
    let functions = parts.flatten().find_map(|part| match part {
        Name::Function(names) => Some(names),
        _ => None,
    });
    let functions = functions.into_iter().flatten().flatten();
    functions.map(|it| (it.index, format!("{:#}", rustc_demangle::demangle(it.name)))).collect()
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32> {
        Ok(self.0[old as usize])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        types: FunctionSectionReader,
    ) -> Result<()> {
        self.arrange(types)?.into_iter().for_each(|index| _ = out.function(index));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        bodies: CodeSectionReader,
    ) -> Result<()> {
        self.arrange(bodies)?.into_iter().try_for_each(|body| self.parse_function_body(out, body))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameMap, NameSection,
    };

    use super::*;

    /// One import, and then functions that each have a type and call one other.
    fn module(functions: &[(u32, u32)], exported: u32) -> Module {
        let (mut types, mut code) = (FunctionSection::new(), CodeSection::new());
        for &(kind, called) in functions {
            let mut body = Function::new([]);
            body.instructions().call(called).end();
            types.function(kind);
            code.function(&body);
        }
        let mut module = Module::new();
        module.section(ImportSection::new().import("page", "now", EntityType::Function(0)));
        module.section(&types);
        module.section(ExportSection::new().export("main", ExportKind::Func, exported));
        module.section(&code);
        module
    }

    #[test]
    fn functions_are_sorted_and_each_call_and_export_follows_its_own() {
        let (mut map, mut names) = (NameMap::new(), NameSection::new());
        (0..).zip(["z", "c", "a", "b"]).for_each(|(index, name)| map.append(index, name));
        names.functions(&map);
        let mut scattered = module(&[(10, 2), (20, 3), (30, 0)], 1);
        scattered.section(&names);
        let sorted = module(&[(20, 2), (30, 0), (10, 1)], 3);
        assert_eq!(by_name(&scattered.finish()).unwrap(), sorted.finish());
    }
}
