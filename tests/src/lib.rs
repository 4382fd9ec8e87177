//! What the cross-crate tests share.

#[cfg(target_os = "linux")]
pub mod desktop;
