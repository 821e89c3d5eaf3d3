//! A character's state as bytes: a format version, the fields in postcard, and a CRC-32 of both.
//!
//! A change to any type inside [`State`] is a new version, and the old ones must still load.

mod version_1;

use serde::de::DeserializeOwned;

use crate::settings::Settings;
use crate::simulation::State;

const VERSION: u8 = 2;
const MAX_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SnapshotError {
    #[error("the state has {0} bytes, and a saved one has at most {MAX_BYTES}")]
    TooLong(usize),
    #[error("the state is cut short or damaged")]
    Damaged,
    #[error("the state has format version {0}, and this release reads up to version {VERSION}")]
    Newer(u8),
}

impl State {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(128);
        bytes.push(VERSION);
        postcard::to_extend(self, &mut bytes).expect("writing to a Vec cannot fail");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a state of any format version. `settings` supply what an older version lacks.
    pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Result<Self, SnapshotError> {
        if bytes.len() > MAX_BYTES {
            return Err(SnapshotError::TooLong(bytes.len()));
        }
        let (payload, _) = bytes
            .split_last_chunk()
            .filter(|(payload, checksum)| crc32fast::hash(payload).to_le_bytes() == **checksum)
            .ok_or(SnapshotError::Damaged)?;
        let state = match payload {
            [1, fields @ ..] => decode(fields).map(|snapshot| version_1::migrate(snapshot, settings)),
            [VERSION, fields @ ..] => decode(fields),
            [version, ..] if *version > VERSION => return Err(SnapshotError::Newer(*version)),
            _ => None,
        };
        // A state from the network can have a correct checksum and still be forged.
        state
            .filter(|state| state.core.is_valid() && state.moves.validate_state(&state.core))
            .ok_or(SnapshotError::Damaged)
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes_exact(bytes).ok()
}
