//! A game's words: gathering them for translators, and checking what comes back.

mod marked;
mod pot;
mod proofread;

pub(crate) use pot::Pot;
pub(crate) use proofread::proofread;
