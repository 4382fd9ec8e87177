//! Sound, from its description to mixed samples.
