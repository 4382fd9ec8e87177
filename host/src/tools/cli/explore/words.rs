//! What a search has come to, in words that claim no more than it knows.

use crate::tools::explore::{Condition, Discovery, Proof, Quest, Sureness, Verdict};

pub(super) fn discovery(discovery: &Discovery, quest: &Quest) -> String {
    match discovery {
        Discovery::Goal => format!("reached {}", list(&quest.until, " and ")),
        Discovery::Forbidden(index) => {
            format!("found {}, which must never happen,", quest.never[*index])
        }
        Discovery::Crash(message) | Discovery::Undrawable(message) => {
            format!("found a crash ({message})")
        }
        Discovery::Unsound(fault) => format!("found that {fault}"),
    }
}

pub(super) fn nothing(proof: Option<&Proof>, quest: &Quest, effort: &str) -> String {
    let sought = match (&quest.until[..], &quest.never[..]) {
        ([], []) => "a panic, a NaN or a body inside a wall".into(),
        ([], never) => list(never, " or "),
        (until, _) => list(until, " and "),
    };
    match proof {
        Some(proof) => format!(
            "found nothing: there is no way to {sought} (searched {effort}).\n{}",
            grounds(proof, "")
        ),
        None => format!(
            "found nothing: no way to {sought} turned up (searched {effort}). There may still be one."
        ),
    }
}

pub(super) fn verdict(verdict: &Verdict, quest: &Quest, effort: &str) -> String {
    let goal = list(&quest.until, " and ");
    match verdict {
        Verdict::Stuck(recording, sureness) => {
            let how_sure = match sureness {
                Sureness::Proven(proof) => grounds(proof, " from there"),
                Sureness::Likely { steps, hardest_win } => format!(
                    "That is likely, and not certain: {steps} ticks of searching from there found no way, and no win from elsewhere took more than {hardest_win}."
                ),
            };
            format!(
                "found a dead end: after tick {}, {goal} is out of reach (searched {effort}).\n{how_sure}",
                recording.end()
            )
        }
        Verdict::Free(proof) => format!(
            "no dead end: {goal} is always in reach (searched {effort}).\n{}",
            grounds(proof, "")
        ),
        Verdict::NoneFound(wins) => format!(
            "no dead end turned up: {goal} was reached again from {wins} suspect states (searched {effort}). There may still be one."
        ),
        Verdict::Fault(finding) => discovery(&finding.discovery, quest),
    }
}

fn grounds(Proof { states, overlooked, spares_clicks, beat }: &Proof, whence: &str) -> String {
    let pace =
        beat.map_or("each once all is at rest".into(), |ticks| format!("{ticks} ticks apart"));
    let mut words = format!(
        "This is a proof: all {states} states{whence} were tried, with one press or click at a time, {pace}."
    );
    if !overlooked.is_empty() {
        words += &format!(
            "\nIt takes for granted that these decide nothing: {}.",
            overlooked.join(", ")
        );
    }
    if *spares_clicks {
        words += "\nClicks and sticks that did nothing in the first states were not tried in all.";
    }
    words
}

fn list(conditions: &[Condition], between: &str) -> String {
    Vec::from_iter(conditions.iter().map(Condition::to_string)).join(between)
}
