use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Values are held within this many hundredths, so that every mate weighs the same.
const VALUE_LIMIT: f64 = 2000.0;
const HUNDREDTHS: f64 = 100.0;
/// This is far beyond any useful setting, and far from overflow.
const PARAMETER_LIMIT: f64 = 1e6;

/// How much the step from depth d to d + 1 counts in the weighted swing, before normalising. It
/// parses from, and displays as, "linear", "uniform" or a list such as "1,2,4".
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum DepthWeights {
    /// A step counts in proportion to d, as in the paper.
    #[default]
    Linear,
    /// Every step counts the same.
    Uniform,
    /// One weight for each step, starting with that from depth 1 to 2.
    Listed(Vec<f64>),
}

impl DepthWeights {
    pub(crate) fn of_step_from(&self, depth: usize) -> Result<f64, Error> {
        match self {
            Self::Linear => Ok(depth as f64),
            Self::Uniform => Ok(1.0),
            Self::Listed(weights) => weights
                .get(depth - 1)
                .copied()
                .ok_or(Error::TooFewWeights { weights: weights.len() }),
        }
    }
}

impl FromStr for DepthWeights {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "linear" => Ok(Self::Linear),
            "uniform" => Ok(Self::Uniform),
            _ => (text.split(',').map(|weight| weight.trim().parse()).collect::<Result<_, _>>())
                .map(Self::Listed)
                .map_err(|_| Error::UnknownWeights { text: text.to_owned() }),
        }
    }
}

impl fmt::Display for DepthWeights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Linear => "linear".to_owned(),
            Self::Uniform => "uniform".to_owned(),
            Self::Listed(listed) => listed.iter().map(f64::to_string).collect::<Vec<_>>().join(","),
        })
    }
}

/// The constants of the definitions. The default is the paper's: a = 1, c = 1, linear weights.
///
/// ```
/// use plydepth_metrics::{DepthWeights, Parameters};
///
/// let unscaled = Parameters::new(0.0, 1.0, DepthWeights::Uniform)?;
/// assert_eq!(unscaled.scaled_loss(150.0, -50.0), 2.0);
/// # Ok::<(), plydepth_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    pub(crate) scale: f64,
    pub(crate) damping: f64,
    pub(crate) weights: DepthWeights,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { scale: 1.0, damping: 1.0, weights: DepthWeights::Linear }
    }
}

impl Parameters {
    /// `a` shrinks differences between values far from 0; a smaller `c` damps bad options more.
    ///
    /// # Errors
    /// Unless `a` and each weight are from 0 to a million, and `c` is above 0 and at most a million.
    pub fn new(a: f64, c: f64, weights: DepthWeights) -> Result<Self, Error> {
        let within_limits = |name, value: f64| {
            if (0.0..=PARAMETER_LIMIT).contains(&value) {
                Ok(value)
            } else {
                Err(Error::Parameter { name, allowed: "from 0 to 1000000", value })
            }
        };
        if let DepthWeights::Listed(listed) = &weights {
            for &weight in listed {
                within_limits("a depth weight", weight)?;
            }
        }
        if c <= 0.0 {
            return Err(Error::Parameter { name: "c", allowed: "above 0", value: c });
        }
        Ok(Self { scale: within_limits("a", a)?, damping: within_limits("c", c)?, weights })
    }

    /// a, c and the weights.
    pub fn parts(&self) -> (f64, f64, &DepthWeights) {
        (self.scale, self.damping, &self.weights)
    }

    /// δ: what an option worth `value` loses against one worth `best`.
    pub fn scaled_loss(&self, best: f64, value: f64) -> f64 {
        self.scaled(best) - self.scaled(value)
    }

    /// F, the integral of 1 / (1 + a·|x|).
    pub(crate) fn scaled(&self, value: f64) -> f64 {
        let units = value.clamp(-VALUE_LIMIT, VALUE_LIMIT) / HUNDREDTHS;
        if self.scale < f64::EPSILON {
            return units;
        }
        (libm::log1p(self.scale * units.abs()) / self.scale).copysign(units)
    }
}
