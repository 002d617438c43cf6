//! One thread's share of an analysis: the core's pipeline, with the processes that the core cannot run.

use super::judge::Judge;
use crate::external::{ExternalSource, failure_at};
use crate::{Error, Monitor, Record, Settings};
use plydepth_core::analysis::Pipeline;
use plydepth_core::task::Task;

pub struct Worker {
    pub pipeline: Pipeline,
    /// Why the tables of its engine deserve less trust.
    pub caveat: Option<String>,
    judge: Option<Judge>,
    monitor: Monitor,
}

impl Worker {
    pub fn new(settings: &Settings, monitor: &Monitor) -> Result<Self, Error> {
        let options = &settings.options;
        if options.repeats.is_some_and(|(count, _)| count < 2 || settings.engine.is_some()) {
            return Err(Error::Repeats);
        }
        let mut caveat = None;
        let pipeline = if let Some(program) = &settings.engine {
            let source = ExternalSource::start(program, options.search.last_depth(), monitor)?;
            caveat = source.caveat();
            Pipeline::with_source(Box::new(source), options, &monitor.observer())
        } else {
            Pipeline::new(options, &monitor.observer())?
        };
        let judge =
            settings.judge.as_ref().map(|judge| Judge::start(judge, monitor)).transpose()?;
        Ok(Self { pipeline, caveat, judge, monitor: monitor.clone() })
    }

    pub fn for_each_thread(settings: &Settings, monitor: &Monitor) -> Result<Vec<Self>, Error> {
        (0..settings.thread_count()).map(|_| Self::new(settings, monitor)).collect()
    }

    /// Analyses a position. If an external engine fails, the next call starts it anew.
    pub fn analyse(
        &mut self,
        task: &Task,
        on_depth: Option<&mut dyn FnMut(&Record)>,
    ) -> Result<Record, Error> {
        let mut record = self.pipeline.analyse(task, on_depth)?;
        if let Some(judge) = &mut self.judge {
            let judged =
                task.played.map(|played| judge.judge(&task.position, played, &self.monitor));
            record.context.judged = judged.transpose().map_err(failure_at(task, &self.monitor))?;
            if let Some(method) = &mut record.provenance.method {
                method.judge = Some(judge.description.clone());
            }
        }
        Ok(record)
    }
}
