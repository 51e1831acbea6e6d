//! The files that a layer has its items from.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::cells::StatKinds;
use super::sheet::{ItemSheet, is_name_heading};
use super::{LIST, folder};
use crate::files::{FileSnapshot, PackFile, has_ending};
use crate::problem::{Place, Problem, Source};
use crate::ruleset::Layers;
use crate::spreadsheet::{MOST_CELLS, is_spreadsheet, read_csv, read_markdown};
use crate::yaml::{Branch, Finding, GraftBudget};

pub(super) type ListedItems = Vec<(String, Branch)>;

#[derive(Debug, Default)]
pub(in crate::ruleset::layers) struct ItemFiles {
    /// By the names of their sources.
    files: IndexMap<String, (PackFile, Arc<Source>)>,
    sheets: Vec<ItemSheet>,
}

impl ItemFiles {
    pub fn all(&self) -> impl Iterator<Item = (&PackFile, &Arc<Source>)> {
        self.files.values().map(|(file, source)| (file, source))
    }

    pub fn file_of(&self, source: &Source) -> Option<&PackFile> {
        self.files.get(source.name()).map(|(file, _)| file)
    }
}

impl Layers {
    /// Has each finding in a spreadsheet name its cell. One that a column repeats is told once.
    pub(in crate::ruleset::layers) fn name_cells(&self, findings: &mut Vec<Finding>) {
        let sheets = Vec::from_iter(self.all.iter().flat_map(|it| &it.item_files.sheets));
        let mut told = HashSet::new();
        findings.retain_mut(|Finding { path, in_key, problem }| {
            if sheets.is_empty() || told.len() > Finding::ENOUGH {
                return true;
            }
            let place = problem.place.clone().unwrap_or_else(|| self.place(path));
            let found = sheets.iter().find_map(|sheet| sheet.cell_at(&place));
            let Some((cell, heading)) = found else { return true };
            if *in_key && matches!(path.names()[..], [_, _, LIST, _, _]) {
                let skip = "to leave a column out, put its heading in brackets";
                problem.help = Some(match &problem.help {
                    Some(help) if help.ends_with('?') => format!("{help} Or, {skip}"),
                    Some(help) => format!("{help}; or, {skip}"),
                    None => skip.to_owned(),
                });
            }
            let gist = (place.source.file.clone(), cell.column, problem.message.clone());
            *problem = cell.blame(heading.trimmed(), problem.clone());
            told.insert(gist)
        });
    }
}

pub(super) struct ListReader<'a> {
    /// The ruleset that names the files.
    ruleset: &'a PackFile,
    snapshot: &'a mut FileSnapshot,
    budget: GraftBudget,
    read: ItemFiles,
}

impl<'a> ListReader<'a> {
    pub fn new(ruleset: &'a PackFile, snapshot: &'a mut FileSnapshot) -> Self {
        Self { ruleset, snapshot, budget: GraftBudget::default(), read: ItemFiles::default() }
    }

    pub fn finish(self) -> ItemFiles {
        self.read
    }

    /// The items of the spreadsheet, the folder or the markdown that is `written` at `place`.
    pub fn read(
        &mut self,
        written: &str,
        place: &Place,
        stats: &StatKinds,
    ) -> Result<ListedItems, Problem> {
        let path = Path::new(written);
        let rows = if written.contains('|') {
            let name = format!("a list of items in {}", place.source.name());
            read_markdown(&Place::whole(&Source::file(name, written)))?
        } else if has_ending(path, &["md"]) {
            read_markdown(&Place::whole(&self.text(self.ruleset.join(written)?)?))?
        } else if is_spreadsheet(path) {
            read_csv(&self.text(self.ruleset.join(written)?)?, MOST_CELLS, is_name_heading)?
        } else {
            return self.folder(written);
        };
        let sheet = ItemSheet::of(rows)?;
        let items = sheet.items(stats, &mut self.budget)?;
        self.read.sheets.push(sheet);
        Ok(items)
    }

    fn folder(&mut self, written: &str) -> Result<ListedItems, Problem> {
        let files = folder::item_files(self.ruleset, written, self.snapshot)?;
        let item = |(name, file): (String, PackFile)| {
            let item = folder::item(self.text(file)?)?;
            self.budget.spend(std::slice::from_ref(&name), &item)?;
            Ok((name, item))
        };
        files.into_iter().map(item).collect()
    }

    fn text(&mut self, file: PackFile) -> Result<Arc<Source>, Problem> {
        let source = self.snapshot.read(&file)?;
        match self.read.files.insert(source.name().to_owned(), (file, Arc::clone(&source))) {
            Some(_) => Err(Problem::new(format!("{} is listed twice", source.name()))
                .with_help("no two items may have the same name, so name it once")),
            None => Ok(source),
        }
    }
}
