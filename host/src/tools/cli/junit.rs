//! The results of `test` as JUnit XML, which CI services read.

use std::{io, path::Path, time::Duration};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::test::{Case, Verdict};
use crate::{error::Result, files::write_whole};

const SUITE: &str = "scenarios";

pub(super) fn write(path: &Path, cases: &[Case]) -> Result<()> {
    let count = |tag| {
        let outcomes = cases.iter().filter_map(|case| outcome(&case.verdict));
        outcomes.filter(|(own, _)| *own == tag).count().to_string()
    };
    let totals = [
        ("tests", cases.len().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("skipped", count("skipped")),
        ("time", seconds(cases.iter().map(|case| case.time).sum())),
    ];
    let named =
        |name| [("name", name)].into_iter().chain(totals.iter().map(|(key, n)| (*key, n.as_str())));
    write_whole(path, |out| {
        let mut xml = Writer::new_with_indent(out as &mut dyn io::Write, b' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let suites = xml.create_element("testsuites").with_attributes(named("cuelight"));
        suites.write_inner_content(|xml| {
            let suite = xml.create_element("testsuite").with_attributes(named(SUITE));
            suite.write_inner_content(|xml| cases.iter().try_for_each(|it| write_case(xml, it)))?;
            Ok(())
        })?;
        Ok(())
    })
}

fn write_case(xml: &mut Writer<&mut dyn io::Write>, case: &Case) -> io::Result<()> {
    let (name, time) = (legal(&case.path.to_string_lossy()), seconds(case.time));
    let attributes = [("name", &*name), ("classname", SUITE), ("time", &*time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let Some((tag, text)) = outcome(&case.verdict) else { return element.write_empty().map(drop) };
    let text = legal(&text);
    element.write_inner_content(|xml| {
        let message = ("message", text.lines().next().unwrap_or_default());
        let element = xml.create_element(tag).with_attribute(message);
        element.write_text_content(BytesText::new(&text)).map(drop)
    })?;
    Ok(())
}

/// The element that says how a case did not pass, and its text.
fn outcome(verdict: &Verdict) -> Option<(&'static str, String)> {
    match verdict {
        Verdict::Passed(_) => None,
        Verdict::Failed(failure) => Some(("failure", failure.to_string())),
        Verdict::Invalid(error) => Some(("error", error.to_string())),
        Verdict::Skipped(cause) => Some(("skipped", cause.clone())),
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

/// Without the characters that XML cannot hold, even escaped.
fn legal(text: &str) -> String {
    let is_illegal =
        |c| matches!(c, ..'\t' | '\x0b' | '\x0c' | '\x0e'..' ' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_illegal, "")
}
