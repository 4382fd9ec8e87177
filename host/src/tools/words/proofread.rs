//! Checking each translation against its source, and against the fonts that will show it.

use std::collections::{BTreeSet, HashSet};

use cuelight_sim::internal::{base::Name, level::Level, vars::Template};

use crate::{
    engine::Engine,
    error::{Error, Result},
    files::beside,
    load::Survey,
};

/// Names each flawed translation of a game. `is_whole` is as for [`Survey::each_level`].
pub(crate) fn proofread(game: &Engine, is_whole: bool) -> Result<()> {
    let (first, mut flaws) = (game.sim().first_level(), BTreeSet::new());
    let mut in_levels = HashSet::<Name>::new();
    Survey::each_level(game, is_whole, |_, level: &Level| {
        let languages = Vec::from_iter(level.languages().iter().chain(first.languages()));
        level.visit_words(&mut |source, font| {
            in_levels.insert(source.source().into());
            for language in &languages {
                let Some(entry) = language.entry(None, source.source()) else { continue };
                let found = language.flaws(entry, source, level.fonts().coverage(font));
                flaws.extend(found.into_iter().map(|flaw| (language.file().to_owned(), flaw)));
            }
        });
    })?;
    // What no level has is the code's, which may draw it in any font.
    for language in first.languages().iter().filter(|_| game.has_code()) {
        let entries = language.entries();
        for entry in entries.filter(|it| it.context.is_some() || !in_levels.contains(&it.source)) {
            let both = [Some(&entry.source), entry.plural.as_ref()].into_iter().flatten();
            let mut templates = both.filter_map(|source| Template::braces(source).ok());
            let source = templates.rfind(|it| it.vars().next().is_some());
            let source = source.unwrap_or_else(|| Template::literal(&entry.source));
            let found = language.flaws(entry, &source, first.fonts().coverage_of_any());
            flaws.extend(found.into_iter().map(|flaw| (language.file().to_owned(), flaw)));
        }
    }
    let error = |(file, (line, cause)): (String, (usize, String))| {
        Error::at(&beside(game.first_level(), &file), line, cause)
    };
    Error::all(flaws.into_iter().map(error))
}
