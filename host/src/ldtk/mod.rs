//! Projects saved by LDtk, from version 0.8 on.

mod entities;
mod format;
mod level;
mod meaning;
mod palette;
mod project;
mod sheets;

pub(crate) use project::Project;
