//! Accepting what a scenario now finds as what it expects.

use std::io::Write;

use cuelight_sim::internal::base::KeyPath;
use serde_json::Value as Json;

use super::judge::{Failure, Miss, Trial};
use crate::{
    error::{Error, Result},
    files::write_whole,
    outputs::Kind,
    scenario::{
        expectation::Matcher,
        trace::{self, Tracer},
    },
};

impl Trial<'_> {
    /// Rewrites each failing exact or `near` value of an `expect`, leaving the rest of the file as
    /// it is, and gives a line for each change. If anything else fails, nothing is written.
    pub fn update(self) -> Result<Result<Vec<String>, Failure>> {
        let (path, trace_path) = (self.scenario.path(), trace::path_beside(self.scenario.path()));
        let mut tracer =
            Kind::Trace.is_at(&trace_path).unwrap_or(false).then(|| Tracer::new(self.start.sim()));
        let recorded = self.trace();
        let mut play = self.play(
            &recorded,
            |_| true,
            |engine| {
                tracer.iter_mut().for_each(|tracer| tracer.note(engine.sim()));
                Ok(())
            },
        )?;

        let (mut values, mut changes) = (Vec::new(), Vec::new());
        play.misses.retain(|miss| {
            let Some(new) = new_values(miss) else { return true };
            values.extend(new);
            changes.push((KeyPath(miss.place()), miss.to_string()));
            false
        });
        let strayed =
            play.comparer.desync.take().filter(|_| values.is_empty() && self.is_pinned(&play));
        if let Err(Failure(failure)) = self.verdict(&play) {
            return Ok(Err(Failure(format!(
                "{failure}\n  --update rewrites only single values and `near` in an `expect`"
            ))));
        }
        if !values.is_empty() {
            let refuse =
                || Error::in_file(path, "cannot be updated: a value that changed is an alias");
            let text = self.scenario.source.with_values(&values).ok_or_else(refuse)?;
            write_whole(path, |out| out.write_all(text.as_bytes()))?;
        }
        if let Some(mut tracer) = tracer.filter(|_| !values.is_empty() || strayed.is_some()) {
            write_whole(&trace_path, |out| out.write_all(tracer.pack()))?;
        }
        let lines = self.scenario.source.lines_of(changes.iter().map(|(place, _)| place));
        let describe =
            |(line, (_, change)): (_, &(_, String))| format!("{}:{line}: {change}", path.display());
        let renewed =
            strayed.map(|desync| format!("{}: the replay {desync}", trace_path.display()));
        Ok(Ok(lines.into_iter().zip(&changes).map(describe).chain(renewed).collect()))
    }
}

/// The scalars to write, and where, for a miss to become a match.
fn new_values(miss: &Miss) -> Option<Vec<(KeyPath, String)>> {
    let found = miss.found.as_ref().ok().filter(|_| miss.key == "expect")?;
    let (mut place, mut values) = (miss.place(), Vec::new());
    match &miss.expectation.matcher {
        Matcher::Exact(wanted) => rewrite(wanted, found, KeyPath(place), &mut values)?,
        Matcher::Near { .. } if found.is_number() => {
            place.push("near".into());
            values.push((KeyPath(place), found.to_string()));
        }
        _ => return None,
    }
    Some(values)
}

/// `None` if a list or table has changed its shape, which a new scalar here and there cannot say.
fn rewrite(
    wanted: &Json,
    found: &Json,
    place: KeyPath,
    values: &mut Vec<(KeyPath, String)>,
) -> Option<()> {
    let inside = |step| KeyPath([&place.0[..], &[step]].concat());
    match (wanted, found) {
        (Json::Array(wanted), Json::Array(found)) if wanted.len() == found.len() => {
            (wanted.iter().zip(found).enumerate()).try_for_each(|(index, (wanted, found))| {
                rewrite(wanted, found, inside(index.into()), values)
            })
        }
        (Json::Object(wanted), Json::Object(found)) if wanted.len() == found.len() => {
            wanted.iter().try_for_each(|(key, wanted)| {
                rewrite(wanted, found.get(key)?, inside(key.as_str().into()), values)
            })
        }
        (Json::Array(_) | Json::Object(_), _) => None,
        _ => {
            values.push((place, found.to_string()));
            Some(())
        }
    }
}
