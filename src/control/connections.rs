//! The caps on clients. Each kind has its own, so that neither silent nor busy ones can lock an operator out.

use std::sync::{Arc, Mutex};

use crate::os::Socket;
use crate::sync::Locking;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It has not asked yet, and gives way to newcomers.
    Silent,
    Ordinary,
    /// It stays for as long as its command runs.
    Lasting,
    /// It is needed to take a change back.
    Removing,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Crowded {
    #[error("the connection gave way to newer ones; try again")]
    Evicted,
    #[error("the agent is busy with {0} other requests of this kind; try again once one has ended")]
    Full(usize),
}

#[derive(Clone)]
pub struct ConnectionLimit {
    /// For each kind.
    capacity: usize,
    /// Oldest first.
    open: Arc<Mutex<Vec<Admitted>>>,
}

struct Admitted {
    stream: Arc<Socket>,
    kind: Kind,
}

/// Given up when dropped.
pub struct Connection {
    limit: ConnectionLimit,
    stream: Arc<Socket>,
}

fn count(open: &[Admitted], kind: Kind) -> usize {
    open.iter().filter(|admitted| admitted.kind == kind).count()
}

impl ConnectionLimit {
    pub fn new(capacity: usize) -> ConnectionLimit {
        ConnectionLimit { capacity, open: Arc::default() }
    }

    pub fn admit(&self, stream: &Arc<Socket>) -> Connection {
        let mut open = self.open.locked();
        if count(&open, Kind::Silent) >= self.capacity
            && let Some(oldest) = open.iter().position(|admitted| admitted.kind == Kind::Silent)
        {
            // This wakes its thread, which then ends.
            open.remove(oldest).stream.shut_down();
        }
        open.push(Admitted { stream: Arc::clone(stream), kind: Kind::Silent });
        Connection { limit: self.clone(), stream: Arc::clone(stream) }
    }

    pub fn any_awaits_answer(&self) -> bool {
        self.open.locked().iter().any(|admitted| matches!(admitted.kind, Kind::Ordinary | Kind::Removing))
    }
}

impl Connection {
    pub fn stream(&self) -> &Arc<Socket> {
        &self.stream
    }

    /// Protects the connection from eviction.
    pub fn become_of(&self, kind: Kind) -> Result<(), Crowded> {
        let mut open = self.limit.open.locked();
        if count(&open, kind) >= self.limit.capacity {
            return Err(Crowded::Full(self.limit.capacity));
        }
        let own = open.iter_mut().find(|admitted| Arc::ptr_eq(&admitted.stream, &self.stream));
        own.map(|admitted| admitted.kind = kind).ok_or(Crowded::Evicted)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.limit.open.locked().retain(|admitted| !Arc::ptr_eq(&admitted.stream, &self.stream));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_silent_client_gives_way_and_each_kind_has_its_own_room() {
        let limit = ConnectionLimit::new(2);
        let arrive = || limit.admit(&Arc::new(Socket::pair().unwrap().0));
        let [oldest, first, second] = [(); 3].map(|()| arrive());
        let lasting = [&oldest, &first, &second].map(|each| each.become_of(Kind::Lasting));
        assert_eq!(lasting, [Err(Crowded::Evicted), Ok(()), Ok(())]);

        assert_eq!(arrive().become_of(Kind::Lasting), Err(Crowded::Full(2)));
        assert_eq!(arrive().become_of(Kind::Removing), Ok(()));
        drop(first);
        assert_eq!(arrive().become_of(Kind::Lasting), Ok(()));
    }
}
