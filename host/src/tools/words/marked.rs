//! The strings that `words!` marks in Rust code.

use std::path::Path;

use cuelight_sim::internal::vars::Template;
use litrs::StringLit;
use proc_macro2::{TokenStream, TokenTree};

use crate::error::{Error, Result};

pub(super) struct Marked {
    pub line: usize,
    pub context: Option<String>,
    pub template: Template,
}

/// Those in the text of one file, in order.
pub(super) fn marked_in(path: &Path, code: &str) -> Result<Vec<Marked>> {
    let tokens = code.parse().map_err(|error: proc_macro2::LexError| {
        Error::at(path, error.span().start().line, "this cannot be read as Rust")
    })?;
    let mut found = Vec::new();
    gather(tokens, &mut found).map_err(|(line, cause)| Error::at(path, line, cause))?;
    Ok(found)
}

fn gather(tokens: TokenStream, found: &mut Vec<Marked>) -> Result<(), (usize, String)> {
    let tokens = Vec::from_iter(tokens);
    for (place, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(bang)] = &tokens[..place]
            && (name == "words" && bang.as_char() == '!')
        {
            let line = name.span().start().line;
            found.extend(read(line, group.stream()).map_err(|cause| (line, cause))?);
        }
        gather(group.stream(), found)?;
    }
    Ok(())
}

/// Reads the arguments of one `words!`. One in another macro's body may have no string yet.
fn read(line: usize, arguments: TokenStream) -> Result<Option<Marked>, String> {
    let string = |token: &TokenTree| Some(StringLit::parse(token.to_string()).ok()?.into_value());
    let arguments = Vec::from_iter(arguments);
    let (context, source, rest) = match &arguments[..] {
        [TokenTree::Ident(_), _, context, _, source, rest @ ..] => (string(context), source, rest),
        [source, rest @ ..] => (None, source, rest),
        [] => return Ok(None),
    };
    let Some(source) = string(source) else { return Ok(None) };
    // A comma alone brings no argument.
    let template =
        if rest.len() > 1 { Template::braces(&source)? } else { Template::literal(&source) };
    Ok(Some(Marked { line, context, template }))
}
