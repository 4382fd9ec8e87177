use std::fmt;

/// A display, graphics card or sound device could not do what was asked of it.
///
/// `?` makes one of the text that a library gives for its errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceError(String);

impl DeviceError {
    /// The error with this cause.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl<T: Into<String>> From<T> for DeviceError {
    fn from(cause: T) -> Self {
        Self(cause.into())
    }
}

impl fmt::Display for DeviceError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for DeviceError {}
