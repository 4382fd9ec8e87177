//! Writing to a store without making a frame wait.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::Duration,
};

use indexmap::IndexMap;

use super::Store;
use crate::error::{Error, Result};

/// The pause after a round of writes, so that a value that changes on every tick wears no disk.
const REST: Duration = Duration::from_millis(250);

type Job = Box<dyn FnOnce(&dyn Store) -> Result<()> + Send>;

/// Does jobs on another thread, or at once where there are no threads. Dropping it waits for them.
pub(crate) struct Writer {
    store: Arc<dyn Store>,
    queue: Arc<Mutex<Queue>>,
    worker: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Queue {
    jobs: IndexMap<String, Job>,
    failures: Vec<(String, Error)>,
    is_served: bool,
    is_hurried: bool,
}

impl Writer {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self { store, queue: Arc::default(), worker: None }
    }

    /// Adds a job, in place of any of the same label that is still waiting.
    pub fn add(
        &mut self,
        label: &str,
        job: impl FnOnce(&dyn Store) -> Result<()> + Send + 'static,
    ) {
        let was_served = {
            let mut queue = lock(&self.queue);
            queue.jobs.insert(label.into(), Box::new(job));
            std::mem::replace(&mut queue.is_served, true)
        };
        if !was_served {
            let (store, queue) = (self.store.clone(), self.queue.clone());
            self.worker = thread::Builder::new().spawn(move || serve(&*store, &queue)).ok();
        }
        if self.worker.is_none() {
            lock(&self.queue).is_hurried = true;
            serve(&*self.store, &self.queue);
        }
    }

    /// Takes the label and the error of the earliest job that has failed.
    pub fn failure(&mut self) -> Option<(String, Error)> {
        let failures = &mut lock(&self.queue).failures;
        (!failures.is_empty()).then(|| failures.remove(0))
    }

    /// Waits until every job is done.
    pub fn wait(&mut self) {
        if let Some(worker) = self.worker.take() {
            lock(&self.queue).is_hurried = true;
            worker.thread().unpark();
            worker.join().ok();
            lock(&self.queue).is_hurried = false;
        }
    }

    /// The same, and gives all the failures that have not been taken.
    pub fn finish(&mut self) -> Result<()> {
        self.wait();
        Error::all(std::iter::from_fn(|| self.failure()).map(|(_, error)| error))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
    }
}

fn serve(store: &dyn Store, queue: &Mutex<Queue>) {
    loop {
        let jobs = {
            let mut queue = lock(queue);
            queue.is_served = !queue.jobs.is_empty();
            std::mem::take(&mut queue.jobs)
        };
        if jobs.is_empty() {
            return;
        }
        let failures = Vec::from_iter(
            jobs.into_iter().filter_map(|(label, job)| Some((label, job(store).err()?))),
        );
        lock(queue).failures.extend(failures);
        if !lock(queue).is_hurried {
            thread::park_timeout(REST);
        }
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}
