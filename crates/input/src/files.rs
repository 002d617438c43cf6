//! From the paths that a user gives to streams: files, standard input, folders and zip archives.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::archive::{self, Member};
use crate::bytes::{Bytes, is_cut};
use crate::compression::{self, CutShort};
use crate::content::{self, DEEPEST_ARCHIVE, Kind, ZIP_START};
use crate::{InputError, Lines, is_passed_over, without_manifests};

const CHESS_ENDINGS: [&str; 3] = ["pgn", "epd", "fen"];
/// A pipe that must be read twice, or an archive within another, is first copied to a temporary file, up to this size.
const LARGEST_COPY: u64 = 64 << 30;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The file holds games or positions.
    Games,
    Analysis,
}

/// The files that some paths stand for. Those of a folder are the files at any depth that are named or
/// start like chess or saved analysis, in the order of their names.
pub fn list_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut files = Vec::new();
    for path in without_manifests(paths) {
        if path == Path::new("-") || !fs::metadata(path).map_err(failure(path))?.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut found = walk(path)?;
        found.retain(|file| {
            is_named_as_chess(&file.file_name().unwrap_or_default().to_string_lossy())
                || content_of(file).is_some()
        });
        if found.is_empty() {
            return Err(InputError::NothingUsable { file: path.display().to_string() });
        }
        files.append(&mut found);
    }
    Ok(files)
}

/// Links to folders are not followed, since they may lead in a circle.
fn walk(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let is_visited = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !is_passed_over(&name)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visited) {
        let entry = entry.map_err(|error| failure(folder)(error.into()))?;
        files.extend((!entry.path().is_dir()).then(|| entry.into_path()));
    }
    Ok(files)
}

/// Tells what a file holds, unless it is no plain file, cannot be read, or holds something else.
pub fn content_of(path: &Path) -> Option<Content> {
    let is_plain = path != Path::new("-") && path.is_file();
    is_plain.then(|| Streams::new([path.to_owned()]).content().ok()?)?
}

fn content(lines: &mut Lines) -> Result<Option<Content>, InputError> {
    let kind = content::peek(lines)?;
    Ok(kind.map(
        |kind| if matches!(kind, Kind::Analysis) { Content::Analysis } else { Content::Games },
    ))
}

fn is_named_as_chess(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_packed = |ending: &&str| matches!(*ending, "gz" | "bz2" | "zst" | "zip");
    let ending = name.rsplit('.').find(|ending| !is_packed(ending));
    name.contains('.') && ending.is_some_and(|ending| CHESS_ENDINGS.contains(&ending))
}

fn failure(path: &Path) -> impl Fn(io::Error) -> InputError {
    move |cause| InputError::Open { file: path.display().to_string(), cause }
}

/// The texts of files, and of the members of those that are archives, in turn.
#[derive(Default)]
pub struct Streams {
    files: VecDeque<PathBuf>,
    /// Each is within the one before it.
    archives: Vec<OpenArchive>,
    /// How many more archives lie around those.
    depth: usize,
    next: Option<Lines>,
    pipes: Pipes,
    /// An archive may hold both games and saved analysis. Its games are read, unless this is set.
    pub prefers_analysis: bool,
    /// Whether such an archive has been opened.
    pub has_both: bool,
}

/// Temporary copies of standard input and other pipes, which let them be read again.
#[derive(Clone, Debug, Default)]
pub struct Pipes(Vec<(PathBuf, Arc<File>)>);

impl Pipes {
    /// Reads each of `files` that is no plain file to its end.
    pub fn copy(files: &[PathBuf]) -> Result<Self, InputError> {
        let copy = |path: &PathBuf| {
            let bytes: io::Result<Bytes> = if path == Path::new("-") {
                Ok(Box::new(io::stdin()))
            } else {
                File::open(path).map(|file| Box::new(file) as Bytes)
            };
            Ok((path.clone(), bytes.and_then(spool).map_err(failure(path))?.into()))
        };
        let pipes = files.iter().filter(|&path| path == Path::new("-") || !path.is_file());
        pipes.map(copy).collect::<Result<_, _>>().map(Self)
    }

    /// Whether there is a copy of this one.
    pub fn has(&self, path: &Path) -> bool {
        self.0.iter().any(|(copied, _)| copied == path)
    }

    /// Readers of one copy share their place in it, so each must end before the next starts.
    fn open(&self, path: &Path) -> Option<io::Result<File>> {
        let (_, copy) = self.0.iter().find(|(copied, _)| copied == path)?;
        Some(copy.try_clone().and_then(|mut file| file.rewind().map(|()| file)))
    }
}

struct OpenArchive {
    name: String,
    file: File,
    /// The members that are still to be read.
    members: VecDeque<Member>,
    /// Whether it is cut short, and none of those members shows that.
    hides_cut: bool,
}

impl Streams {
    /// Nothing is opened yet. `-` is standard input.
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { files: files.into_iter().collect(), ..Self::default() }
    }

    /// Reads these copies in the place of their pipes.
    pub fn with_pipes(self, pipes: Pipes) -> Self {
        Self { pipes, ..self }
    }

    /// Reads these files after the others.
    pub fn followed_by(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        self.files.extend(files);
        self
    }

    pub(crate) fn of_bytes(name: &str, bytes: Bytes) -> Result<Self, InputError> {
        let mut streams = Self::default();
        streams.enter(name, bytes, None).map(|()| streams)
    }

    /// Tells what the next stream holds, and leaves it unread.
    pub fn content(&mut self) -> Result<Option<Content>, InputError> {
        self.next = self.next_stream()?;
        self.next.as_mut().map_or(Ok(None), content)
    }

    /// The stream before it must not be read any further.
    pub fn next_stream(&mut self) -> Result<Option<Lines>, InputError> {
        while self.next.is_none() {
            if let Some(archive) = self.archives.last_mut() {
                if let Some(member) = archive.members.pop_front() {
                    let name = format!("{}/{}", archive.name, member.name);
                    let bytes = member.open(&archive.file).map_err(failure(Path::new(&name)))?;
                    self.enter(&name, bytes, None)?;
                } else if let Some(archive) =
                    self.archives.pop().filter(|archive| archive.hides_cut)
                {
                    self.next = Some(Lines::new(&archive.name, CutShort)?);
                }
                continue;
            }
            let Some(path) = self.files.pop_front() else { break };
            let is_standard = path == Path::new("-");
            let name =
                if is_standard { "standard input".to_owned() } else { path.display().to_string() };
            let copy = self.pipes.open(&path);
            if is_standard && copy.is_none() {
                self.enter(&name, Box::new(io::stdin()), None)?;
            } else {
                let can_seek = copy.is_some() || path.is_file();
                let file = copy.unwrap_or_else(|| File::open(&path)).map_err(failure(&path))?;
                let seekable = can_seek.then(|| file.try_clone().ok()).flatten();
                self.enter(&name, Box::new(file), seekable)?;
            }
        }
        Ok(self.next.take())
    }

    fn enter(
        &mut self,
        name: &str,
        bytes: Bytes,
        seekable: Option<File>,
    ) -> Result<(), InputError> {
        let failure = failure(Path::new(name));
        let (start, bytes) = compression::peek(bytes).map_err(&failure)?;
        if start != ZIP_START {
            self.next = Some(Lines::new(name, bytes)?);
            return Ok(());
        }
        let depth = self.depth + self.archives.len() + 1;
        if depth > DEEPEST_ARCHIVE {
            let cause = format!("archives nest deeper than the limit of {DEEPEST_ARCHIVE}");
            return Err(failure(io::Error::other(cause)));
        }
        let file = seekable.map_or_else(|| spool(bytes), Ok).map_err(&failure)?;
        let (mut members, is_whole) = archive::members(&file).map_err(&failure)?;
        members.retain(|member| !is_passed_over(&member.name));
        let content = |member: &Member| {
            let by_content = || member_content(&file, member, depth);
            is_named_as_chess(&member.name).then_some(Content::Games).or_else(by_content)
        };
        let mut games = Vec::new();
        let mut analysis = Vec::new();
        for member in members {
            match content(&member) {
                Some(Content::Games) => games.push(member),
                Some(Content::Analysis) => analysis.push(member),
                None => {}
            }
        }
        self.has_both |= !games.is_empty() && !analysis.is_empty();
        let takes_analysis = games.is_empty() || self.prefers_analysis && !analysis.is_empty();
        let members = if takes_analysis { analysis } else { games };
        let hides_cut = !is_whole && !members.iter().any(Member::is_cut);
        let name = name.to_owned();
        let members = members.into();
        self.archives.push(OpenArchive { name, file, members, hides_cut });
        Ok(())
    }
}

impl Iterator for Streams {
    type Item = Result<Lines, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_stream().transpose()
    }
}

impl Lines {
    /// Opens a text file; `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        Self::new(&path.display().to_string(), File::open(path).map_err(failure(path))?)
    }
}

fn spool(bytes: Bytes) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    match io::copy(&mut bytes.take(LARGEST_COPY + 1), &mut file) {
        Ok(length) if length > LARGEST_COPY => {
            let limit = LARGEST_COPY >> 30;
            Err(io::Error::other(format!("over the limit of {limit} GiB; give it as a plain file")))
        }
        Err(error) if !is_cut(&error) => Err(error),
        _ => Ok(file),
    }
}

/// An inner archive that cannot be read counts as games, so that its fault is told.
fn member_content(archive: &File, member: &Member, depth: usize) -> Option<Content> {
    let (start, bytes) = member.open(archive).and_then(compression::peek).ok()?;
    let mut streams = Streams { depth, ..Streams::default() };
    let content = streams.enter(&member.name, bytes, None).and_then(|()| streams.content());
    content.unwrap_or((start == ZIP_START).then_some(Content::Games))
}
