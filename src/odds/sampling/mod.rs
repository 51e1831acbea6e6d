//! Odds by playing many times, for questions too large to enumerate.

mod forecast;
mod sampler;
mod worker;

pub(super) use sampler::Sampler;
