/// Finds the line that a byte of a text is on.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    pub fn at(&self, byte: usize) -> u32 {
        self.0.partition_point(|&end| (end as usize) < byte) as u32 + 1
    }
}
