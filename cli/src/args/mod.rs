//! Arguments that several commands share.

pub mod output;
pub mod players;
pub mod position;
pub mod search;
pub mod source;

use std::error::Error;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use plydepth::request::Request;

/// Arguments that go into a request.
pub trait Fill {
    fn fill(&self, request: &mut Request);
}

pub fn request(parts: &[&dyn Fill]) -> Request {
    let mut request = Request::default();
    for part in parts {
        part.fill(&mut request);
    }
    request
}

/// Parses one of the variants of a library's enum, by name.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}
