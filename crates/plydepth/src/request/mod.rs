//! One description of what to do, for every front end.
//!
//! The command line and Python each fill a [`Request`], which also serialises. [`Request::open`] checks
//! it and gives a [`Job`], whose methods do the work. So a flag and the keyword of the same name cannot
//! differ in what they mean.
//!
//! ```
//! use plydepth::Monitor;
//! use plydepth::request::Request;
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
//! let request: Request = serde_json::from_str(
//!     r#"{"files": ["examples/opera.pgn"], "depth": 3, "rating": 1500, "selection": {"plies": "1-4"}}"#,
//! )?;
//! let mut ratings = Vec::new();
//! request.open()?.analyze(&Monitor::default(), |entry| {
//!     Ok(ratings.extend(entry.record.forecast.map(|forecast| forecast.rating)))
//! })?;
//! assert_eq!(ratings, [1500; 4]);
//!
//! let again: Request = serde_json::from_str(&serde_json::to_string(&request)?)?;
//! assert_eq!(again, request);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fields;
mod job;

pub use fields::{EngineRequest, Rating, Request};
pub use job::Job;
