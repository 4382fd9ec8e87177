//! Spreading work over the cores.

/// What `work` gives for each item, in the items' order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let mut jobs: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
    rayon_core::scope(|scope| {
        for (item, result) in &mut jobs {
            scope.spawn(|_| *result = item.take().map(&work));
        }
    });
    jobs.into_iter().filter_map(|(_, result)| result).collect()
}
