//! Child processes and temporary folders that do not outlive the tool, even if a signal ends it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// What a signal has to clear away.
struct Leftovers {
    children: Vec<Child>,
    folders: Vec<PathBuf>,
}

static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { children: Vec::new(), folders: Vec::new() });

fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder that only this user can read.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut leftovers = leftovers();
        let folder = builder.prefix("odsgen-").tempdir()?;
        leftovers.folders.push(folder.path().into());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Makes a file in it, but not while a signal is removing it.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let _turn = leftovers();
        std::fs::write(path, bytes)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let mut leftovers = leftovers();
        _ = std::fs::remove_dir_all(self.path());
        leftovers.folders.retain(|folder| folder != self.path());
    }
}

/// As [`Command::output`], with a child that a signal can reach.
pub fn output(command: &mut Command) -> io::Result<Output> {
    let (id, stdout, stderr) = {
        let mut leftovers = leftovers();
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let parts = (child.id(), child.stdout.take(), child.stderr.take());
        leftovers.children.push(child);
        parts
    };
    let (stdout, stderr) = thread::scope(|scope| {
        let stdout = scope.spawn(|| read_all(stdout));
        let stderr = read_all(stderr);
        (stdout.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), stderr)
    });
    // With both pipes closed its end is near. A blocking wait would keep the lock from a signal.
    loop {
        let mut leftovers = leftovers();
        let own = leftovers.children.iter_mut().find(|child| child.id() == id);
        if let Some(status) = own.ok_or(io::ErrorKind::Interrupted)?.try_wait().transpose() {
            leftovers.children.retain(|child| child.id() != id);
            return Ok(Output { status: status?, stdout: stdout?, stderr: stderr? });
        }
        drop(leftovers);
        thread::sleep(Duration::from_micros(200));
    }
}

fn read_all(pipe: Option<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.map(|mut pipe| pipe.read_to_end(&mut bytes)).transpose()?;
    Ok(bytes)
}

/// From now on an interrupt, a hang-up or SIGTERM clears up before it ends the process.
#[cfg(unix)]
pub fn clear_up_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    static WATCHER: std::sync::Once = std::sync::Once::new();
    WATCHER.call_once(|| {
        let ignored = ignored_signals().unwrap_or(0);
        let is_heeded = |signal: &i32| ignored & (1 << (signal - 1)) == 0;
        let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_heeded);
        let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
        thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            // The lock is kept to the end, so that nothing new is started.
            let mut leftovers = leftovers();
            for child in &mut leftovers.children {
                _ = child.kill().and_then(|()| child.wait());
            }
            for folder in &leftovers.folders {
                _ = std::fs::remove_dir_all(folder);
            }
            _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    });
}

#[cfg(not(unix))]
pub fn clear_up_on_signals() {}

/// The mask of those that `nohup` or a shell has switched off, where the system tells.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
