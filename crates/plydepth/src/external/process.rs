//! A child process that talks in lines, can be waited on with a deadline, and never outlives us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Instant;

use super::program::ThreadEngine;

/// A longer line arrives in pieces.
const LONGEST_LINE: u64 = 1 << 16;
/// An engine that talks more than we listen is made to wait.
const LINES_IN_FLIGHT: usize = 4096;

pub struct Process {
    /// There is no child for our own engine on a thread, which ends with its input.
    child: Option<Child>,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    pub fn start(program: &Path, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        tie_to_us(&mut command);

        // Linux ties a child to the thread that started it, so that must be the one that outlasts it.
        let (started, child) = mpsc::channel();
        let (lines, output) = mpsc::sync_channel(LINES_IN_FLIGHT);
        thread::Builder::new().spawn(move || {
            let mut child = command.spawn();
            let stdout = child.as_mut().ok().and_then(|child| child.stdout.take());
            let _ = started.send(child);
            stdout.map(|stdout| forward_lines(stdout, &lines))
        })?;
        let mut child = child.recv().map_err(io::Error::other)??;

        let stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Self::new(Some(child), stdin, output)
    }

    pub fn on_thread(engine: ThreadEngine) -> io::Result<Self> {
        let (commands, stdin) = io::pipe()?;
        let (stdout, answers) = io::pipe()?;
        let (lines, output) = mpsc::sync_channel(LINES_IN_FLIGHT);
        thread::Builder::new().spawn(move || engine.0(commands, answers))?;
        thread::Builder::new().spawn(move || forward_lines(stdout, &lines))?;
        Self::new(None, stdin, output)
    }

    fn new(
        child: Option<Child>,
        mut stdin: impl Write + Send + 'static,
        output: Receiver<String>,
    ) -> io::Result<Self> {
        // Writing has its own thread too, since an engine that stops reading would block it for ever.
        let (input, commands) = mpsc::channel::<String>();
        let process = Self { child, input, output };
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        Ok(process)
    }

    /// A dead engine shows at the next [`Self::receive`].
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub fn receive(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let wait =
            deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        self.output.recv_timeout(wait)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let Some(child) = &mut self.child else { return self.send("quit") };
        // The whole group, in case the engine is a script that started the real one.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
        let _ = child.wait();
    }
}

fn forward_lines(stdout: impl Read, lines: &SyncSender<String>) {
    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    while stdout
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .is_ok_and(|length| length > 0)
        && lines.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
    {
        line.clear();
    }
}

#[cfg(unix)]
fn tie_to_us(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call and allocates nothing, as the time after a fork requires.
    unsafe {
        command.pre_exec(|| {
            Ok(rustix::process::set_parent_process_death_signal(Some(
                rustix::process::Signal::KILL,
            ))?)
        });
    }
}

#[cfg(not(unix))]
fn tie_to_us(_: &mut Command) {}
