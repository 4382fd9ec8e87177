//! Finding the translations that would not show as they were meant to.

use std::collections::BTreeSet;

use super::{Entry, Flaw, Language};
use crate::{
    text::{CAN_SHAPE, needs_shaping},
    vars::Template,
};

impl Language {
    /// Its entries that are in use, in no order.
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().flat_map(|it| it.values()).filter(|entry| !entry.is_fuzzy)
    }

    /// What is wrong with an entry as the translation of `source`, in fonts that have the
    /// characters that `can_show` passes.
    #[doc(hidden)]
    pub fn flaws(
        &self,
        entry: &Entry,
        source: &Template,
        can_show: impl Fn(char) -> bool,
    ) -> Vec<Flaw> {
        let given = || entry.forms.iter().filter(|form| !form.is_empty());
        let mut causes =
            Vec::from_iter(given().filter_map(|form| placeholders(entry, source, form).err()));
        let lacking = BTreeSet::from_iter(given().flat_map(|form| form.chars()));
        let lacking = Vec::from_iter(lacking.into_iter().filter(|it| !can_show(*it)));
        if let Some(first) = lacking.first() {
            let (code, all) = (u32::from(*first), String::from_iter(&lacking));
            causes.push(format!(
                "has characters that no font has: `{all}` (U+{code:04X}); give its font a `fallback`"
            ));
        }
        if !CAN_SHAPE && given().any(|form| needs_shaping(form)) {
            causes.push("must be shaped: turn on the feature `shaping` of `cuelight`".into());
        }
        let (forms, wanted) = (given().count(), self.plural.forms);
        if entry.plural.is_some() && forms > 0 && forms != wanted {
            causes.push(format!("has {forms} plural forms, and Plural-Forms says {wanted}"));
        }
        let flaw = |cause| (entry.line, format!("the translation of `{}` {cause}", entry.source));
        causes.into_iter().map(flaw).collect()
    }
}

/// Refuses a form that shows other vars than its source does.
fn placeholders(entry: &Entry, source: &Template, form: &str) -> Result<(), String> {
    let differs = |cause| format!("has other placeholders in `{form}`: {cause}");
    let translation = source.reworded(form).map_err(differs)?;
    let mut lost = source.shown().filter(|var| translation.vars().all(|(own, _)| own != *var));
    // A plural form may spell its number out, as in "a coin". Without a plural in the source, any
    // var may be that number.
    let counted = source.counted().cloned().or_else(|| lost.clone().next().cloned());
    let lost = lost.find(|var| entry.plural.is_none() || counted.as_ref() != Some(var));
    lost.map_or(Ok(()), |var| Err(differs(format!("it leaves out `{}`", source.spelling_of(var)))))
}
