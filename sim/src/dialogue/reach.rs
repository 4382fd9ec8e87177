//! Finding the lines that no play can reach.

use std::collections::BTreeSet;

use super::{Does, Place, Step, labels, next_step, pass, visit};

impl Step {
    /// The first line of each run of steps that nothing leads to, from the conversation's start.
    pub fn unreachable(steps: &[Self]) -> Vec<usize> {
        let (labels, mut reached, mut open) = (labels(steps), BTreeSet::new(), vec![vec![0]]);
        while let Some(mut place) = open.pop() {
            let Some(step) = next_step(steps, &mut place).filter(|_| reached.insert(place.clone()))
            else {
                continue;
            };
            let branches = step.does.branches();
            open.extend((0..branches.len()).map(|branch| [&place[..], &[branch, 0]].concat()));
            if let Does::Jump(name) = &step.does {
                open.extend(labels.get(name).cloned());
            } else if branches.iter().all(|branch| branch.condition.is_some()) {
                pass(&mut place);
                open.push(place);
            }
        }
        let (mut lines, mut was_reached) = (Vec::new(), true);
        visit(steps, &mut Vec::new(), &mut |place: &Place, step| {
            let is_reached = reached.contains(place);
            lines.extend((was_reached && !is_reached).then_some(step.line));
            was_reached = is_reached;
        });
        lines
    }
}
