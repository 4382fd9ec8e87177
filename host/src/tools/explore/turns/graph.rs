//! The states found so far, and the deeds that lead from one to another.

use std::collections::VecDeque;

use cuelight_sim::internal::inspect::Key;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tools::explore::{deed::Deed, play::Play};

/// About what a node takes, with its play, its edges and its places in the tables and the agenda.
const NODE_BYTES: usize = 420;

pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;
/// Where an edge leads that reaches the goal.
pub(super) const GOAL: Id = Id::MAX;

pub(super) struct Node {
    pub play: Play,
    pub key: Key,
    /// The node that it was found from, and how.
    pub origin: (Id, Deed),
    /// A hash of that deed and of how much it changed.
    pub arrival: u32,
    /// The first node with its loose key.
    pub class: Id,
    /// The best merit and wealth of any node of its class, if it is the first.
    pub worth: f32,
    /// A bit for each pass that it has had.
    pub passes: u8,
    /// Whether all that it leads to is among the exact edges.
    pub is_complete: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: Id,
    pub to: Id,
    pub deed: Deed,
    /// Whether it leads to that very node, and not just to one of its class.
    pub is_exact: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    by_exact_key: FxHashMap<u64, Id>,
    by_loose_key: FxHashMap<u64, Id>,
}

impl Graph {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * NODE_BYTES
    }

    pub fn classes(&self) -> usize {
        self.by_loose_key.len()
    }

    pub fn exactly(&self, key: Key) -> Option<Id> {
        self.by_exact_key.get(&key.exact).copied()
    }

    pub fn class_of(&self, key: Key) -> Option<Id> {
        self.by_loose_key.get(&key.loose).copied()
    }

    /// Adds a node, and finds its class.
    pub fn add(&mut self, mut node: Node) -> Id {
        let id = self.nodes.len() as Id;
        self.by_exact_key.insert(node.key.exact, id);
        node.class = *self.by_loose_key.entry(node.key.loose).or_insert(id);
        self.nodes.push(node);
        id
    }

    /// The deeds by which a node was found.
    pub fn lineage(&self, mut id: Id) -> Vec<Deed> {
        let mut deeds = Vec::new();
        while id != ROOT {
            deeds.push(self.node(id).origin.1);
            id = self.node(id).origin.0;
        }
        deeds.reverse();
        deeds
    }

    /// The fewest deeds that reach the goal, if the nodes of a class do act alike.
    pub fn way_to_goal(&self) -> Option<Vec<Deed>> {
        let class = |id| if id == GOAL { GOAL } else { self.node(id).class };
        let edges =
            self.edges.iter().map(|it| Edge { from: class(it.from), to: class(it.to), ..*it });
        let tree = Tree::grow(edges.collect(), [ROOT]);
        tree.reaches(GOAL).then(|| tree.way_to(GOAL))
    }

    /// The fewest deeds to each node from which none lead to the goal, or to what is still to be
    /// tried, but which one that does lead there leads to. The nearest come first.
    pub fn ways_to_dead_ends(&self) -> impl Iterator<Item = Vec<Deed>> + use<> {
        let exact = self.edges.iter().copied().filter(|edge| edge.is_exact);
        let hopes =
            (0..self.nodes.len() as Id).filter(|id| !self.node(*id).is_complete).chain([GOAL]);
        let alive = Tree::grow(
            exact.clone().map(|it| Edge { from: it.to, to: it.from, ..it }).collect(),
            hopes,
        );
        let ways = Tree::grow(exact.filter(|edge| alive.reaches(edge.from)).collect(), [ROOT]);
        let dead = Vec::from_iter(ways.order.iter().copied().filter(|id| !alive.reaches(*id)));
        dead.into_iter().map(move |id| ways.way_to(id))
    }
}

/// How the classes of a graph lead to one another, to hold states against that were taken for alike.
pub(super) struct Model {
    classes: usize,
    edges: FxHashSet<(Id, Deed, Id)>,
    /// The deeds that have found a class. Others, such as an undo, may well depend on a history.
    fruitful: FxHashSet<Deed>,
}

impl Model {
    pub fn of(graph: &Graph) -> Self {
        let edges = graph.edges.iter().filter(|edge| edge.to != GOAL);
        let firsts = (0..).zip(&graph.nodes).skip(1).filter(|(id, node)| node.class == *id);
        Self {
            classes: graph.classes(),
            edges: edges
                .map(|it| (graph.node(it.from).class, it.deed, graph.node(it.to).class))
                .collect(),
            fruitful: firsts.map(|(_, node)| node.origin.1).collect(),
        }
    }

    /// Whether a new edge of the graph, and all of its classes, are as it has them.
    pub fn allows(&self, graph: &Graph, Edge { from, to, deed, .. }: Edge) -> bool {
        let [from, to] = [from, to].map(|id| graph.node(id).class);
        let is_known =
            from == to || !self.fruitful.contains(&deed) || self.edges.contains(&(from, deed, to));
        is_known && graph.classes() == self.classes
    }
}

/// The shortest ways along some edges from some nodes.
struct Tree {
    arrivals: FxHashMap<Id, Option<(Id, Deed)>>,
    /// The nearest first.
    order: Vec<Id>,
}

impl Tree {
    fn grow(mut edges: Vec<Edge>, roots: impl IntoIterator<Item = Id>) -> Self {
        edges.sort_by_key(|edge| edge.from);
        let mut open = VecDeque::from_iter(roots);
        let mut tree =
            Self { arrivals: open.iter().map(|root| (*root, None)).collect(), order: Vec::new() };
        while let Some(id) = open.pop_front() {
            tree.order.push(id);
            let own = edges[edges.partition_point(|edge| edge.from < id)..].iter();
            for edge in own.take_while(|edge| edge.from == id) {
                tree.arrivals.entry(edge.to).or_insert_with(|| {
                    open.push_back(edge.to);
                    Some((id, edge.deed))
                });
            }
        }
        tree
    }

    fn reaches(&self, id: Id) -> bool {
        self.arrivals.contains_key(&id)
    }

    fn way_to(&self, id: Id) -> Vec<Deed> {
        let steps = std::iter::successors(self.arrivals[&id], |(from, _)| self.arrivals[from]);
        let mut deeds = Vec::from_iter(steps.map(|(_, deed)| deed));
        deeds.reverse();
        deeds
    }
}
