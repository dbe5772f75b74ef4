//! Running transform scripts, and the traits that give transform ops their bodies.
//!
//! | The definition has | The author implements |
//! |---|---|
//! | `TransformOpInterface` | [`Apply`] |
//! | and `TransformEachOpTrait` | [`ApplyToOne`] |
//! | `SingleOpMatcher` | [`MatchOp`] |
//! | `AtMostOneOpMatcher` | [`MatchOptionalOp`] |
//! | `SingleValueMatcher` | [`MatchValue`] |
//! | `UntypedApply` | [`ApplyUntyped`] |
//! | `PatternDescriptorOpInterface` | [`PatternDescriptorImpl`] |

mod changes;
mod delegate;
mod each;
mod failure;
mod glue;
mod handles;
mod interfaces;
mod interpreter;
mod invalidation;
mod observe;
mod payload;
mod queries;
mod replaced;
mod state;
mod step;
mod trace;
mod tracking;
mod unwritten;

pub use delegate::{AfterFailure, Delegate, LiveHandle, Review};
pub use failure::{Failure, Outcome};
pub use glue::*;
pub use interfaces::*;
pub use interpreter::{FailureMode, Interpreter};
pub use observe::{Event, Runner};
pub use payload::{Entity, HandleKind, Payload, Results};
pub use replaced::UntypedBody;
pub(crate) use trace::traced;

pub use crate::rewrite::Reader;
pub(crate) use observe::StepCheck;
