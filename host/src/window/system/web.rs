//! A page in a browser, which has no signals and no standard error.

pub fn catch_signals() {}

pub fn is_interrupted() -> bool {
    false
}

pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    work()
}
