//! From a spreadsheet's rows to characters.

use std::collections::BTreeMap;

use super::cells::{loose_value, text_of, value_of, yaml_in};
use super::columns::{CsvColumn, FIELDS, GAME};
use crate::problem::{Problem, unknown};
use crate::ruleset::{character_name, check_room, fill, group_of_copies, stem_of_copies};
use crate::save::loader::Loader;
use crate::save::sheet::SheetPart;
use crate::spreadsheet::{Row, SourceCell};
use crate::world::{FieldId, Name, Owner, StoredFields, Value, World};
use crate::yaml::{Entries, KeyPath, Node, shape};

/// What all the copies of all rows may weigh together.
const HEAVIEST: usize = 128 << 20;

/// Those whom one row stands for.
pub(super) struct Crowd {
    pub owners: Vec<Owner>,
    /// For copies, what they are called without their numbers.
    stem: Option<String>,
}

/// What a row's cells say.
#[derive(Default)]
struct RowValues<'a> {
    template: Option<&'a StoredFields>,
    fields: Vec<(FieldId, Value)>,
    aside: Vec<(&'a str, Value)>,
    groups: Vec<Name>,
}

pub(super) struct RowReader<'a> {
    pub loader: Loader<'a>,
    headings: &'a Row,
    columns: &'a [CsvColumn<'a>],
    row_numbers: BTreeMap<Owner, usize>,
    weight: usize,
}

impl<'a> RowReader<'a> {
    pub fn new(loader: Loader<'a>, headings: &'a Row, columns: &'a [CsvColumn<'a>]) -> Self {
        Self { loader, headings, columns, row_numbers: BTreeMap::new(), weight: 0 }
    }

    fn cell<'r>(&self, row: &'r Row, wanted: fn(&CsvColumn<'_>) -> bool) -> Option<&'r SourceCell> {
        row.get(self.columns.iter().position(wanted)?).filter(|cell| !cell.is_empty())
    }

    fn blame<T>(&self, cell: &SourceCell, result: Result<T, Problem>) -> Result<T, Problem> {
        result.map_err(|problem| {
            cell.blame(self.headings.get(cell.column).map_or("", SourceCell::trimmed), problem)
        })
    }

    /// Adds those of a row who are not in the game, with no values yet.
    pub fn introduce(&mut self, row: &Row) -> Result<Crowd, Problem> {
        let Some(cell) = self.cell(row, |column| matches!(column, CsvColumn::Name)) else {
            return Err(row[0].blame("", Problem::new("this row has no name")));
        };
        let count = self.cell(row, |column| matches!(column, CsvColumn::Count));
        let count = count.map_or(Ok(1), |cell| self.blame(cell, count_in(cell)))?;
        let (text, mut owners) = (text_of(cell), Vec::new());
        for number in 1..=count {
            let joined = match count {
                1 => self.join(text, cell.row),
                _ => self.join(&format!("{}{number}", stem_of_copies(text)), cell.row),
            };
            owners.push(self.blame(cell, joined)?);
        }
        Ok(Crowd { owners, stem: (count > 1).then(|| text.to_owned()) })
    }

    fn join(&mut self, text: &str, row: usize) -> Result<Owner, Problem> {
        let world = &mut self.loader.world;
        let owner = match text.eq_ignore_ascii_case(GAME) {
            true => Owner::Game,
            false => Owner::Character(character_name(text, &self.loader.ruleset.reserved)?),
        };
        if let Some(earlier) = self.row_numbers.insert(owner.clone(), row) {
            return Err(Problem::new(format!("row {earlier} has {owner} too"))
                .with_help("rename one, or make copies with a Count column"));
        }
        let Owner::Character(name) = owner else { return Ok(owner) };
        if !world.has(&name) {
            check_room(world, 1)?;
            world.join(name.clone());
        }
        Ok(Owner::Character(world.find(name.as_str()).cloned().unwrap_or(name)))
    }

    pub fn fill(&mut self, row: &Row, crowd: &Crowd) -> Result<(), Problem> {
        let mut read = RowValues::default();
        for cell in row.iter().filter(|cell| !cell.is_empty()) {
            self.blame(cell, self.read_cell(cell, crowd, &mut read))?;
        }
        let RowValues { template, fields, aside, groups } = read;
        let rest = self.cell(row, |column| matches!(column, CsvColumn::Mark));
        let copied = template.into_iter().flat_map(StoredFields::iter);
        let values: Vec<_> = copied.chain(fields.iter().map(|(id, it)| (*id, it))).collect();
        let all = values.iter().map(|(_, it)| *it).chain(aside.iter().map(|(_, it)| it));
        let weight = all.map(Value::weight).sum::<usize>()
            + 32 * (groups.len().pow(2) + rest.map_or(0, |cell| cell.text.len()));
        self.weight += crowd.owners.len() * weight;
        if self.weight > HEAVIEST {
            let problem = Problem::new("these characters hold too much, with all of their copies");
            return Err(row[0].blame("", problem));
        }
        let has_groups = self.columns.iter().any(|column| matches!(column, CsvColumn::Groups));
        for owner in &crowd.owners {
            let (ruleset, loader) = (self.loader.ruleset, &mut self.loader);
            loader.clear(owner, !has_groups);
            values.iter().for_each(|(id, it)| loader.world.put(owner, *id, Some((*it).clone())));
            loader.imply_maxima(owner, &fields, template);
            for (name, group) in groups.iter().filter_map(|it| Some((owner.character()?, it))) {
                if let Some(all) = ruleset.regrouped(&loader.world, name, group, true) {
                    loader.world.put(owner, ruleset.groups_field().id, Some(all));
                }
            }
            for (label, value) in &aside {
                loader.keep_aside(owner, label, value.clone(), SheetPart::KeptAside);
            }
            if let Some(cell) = rest {
                let read = self.read_rest(cell, owner);
                self.blame(cell, read)?;
            }
        }
        Ok(())
    }

    fn read_cell(
        &self,
        cell: &SourceCell,
        crowd: &Crowd,
        read: &mut RowValues<'a>,
    ) -> Result<(), Problem> {
        let Loader { ruleset, ref world, is_saved, .. } = self.loader;
        let column = self.columns.get(cell.column).unwrap_or(&CsvColumn::Blank);
        match (column, crowd.owners == [Owner::Game]) {
            (CsvColumn::Name, _) => {
                let stem = crowd.stem.as_ref();
                read.groups.extend(stem.map(|it| group_of_copies(it, ruleset, world)).transpose()?);
            }
            (CsvColumn::Count | CsvColumn::Mark, _) => {}
            (CsvColumn::Blank, _) => {
                return Err(Problem::new("this cell has no heading")
                    .with_help("give it one, or put text that has commas in quotes"));
            }
            (CsvColumn::Like, false) => {
                read.template = Some(ruleset.templates.find(text_of(cell), "template")?);
            }
            (CsvColumn::Groups, false) => {
                // A group's name may have a semicolon in it, and `save` uses only commas.
                let names =
                    text_of(cell).split(|letter| letter == ',' || letter == ';' && !is_saved);
                for name in names.map(str::trim).filter(|name| !name.is_empty()) {
                    read.groups.push(ruleset.group_name(world, name)?);
                }
            }
            (CsvColumn::Field(field), false) | (CsvColumn::Shared(field), true) => {
                read.fields.push((field.id, value_of(cell, field, world)?));
            }
            (CsvColumn::Unmatched(label) | CsvColumn::Aside(label), _)
            | (CsvColumn::SharedAside(label), true) => {
                read.aside.push((label, loose_value(cell, is_saved)?));
            }
            (_, true) => {
                return Err(Problem::new("the row called `game` has only shared fields")
                    .with_help("head the column `game.FIELD`, or give the row another name"));
            }
            (_, false) => {
                return Err(Problem::new("this column is for a shared field")
                    .with_help("put its value in a row called `game`"));
            }
        }
        Ok(())
    }

    /// The last column, which has parts of a characters file.
    fn read_rest(&mut self, cell: &SourceCell, owner: &Owner) -> Result<(), Problem> {
        let (path, mut findings, loader) = (KeyPath::default(), Vec::new(), &mut self.loader);
        let parts: Entries<Entries<Node>> = shape(&yaml_in(cell)?, path.clone(), &mut findings);
        for (key, written) in &parts {
            match SheetPart::ALL.into_iter().find(|section| section.key() == key) {
                Some(section) => {
                    loader.read_section(section, (owner, &path, written), &mut findings)
                }
                None if key == FIELDS => {
                    let sheet = (owner.clone(), &path, written);
                    fill(loader.ruleset, sheet, &mut loader.world, &mut findings);
                }
                None => {
                    let known = SheetPart::ALL.map(SheetPart::key);
                    return Err(unknown(format!("there is no key `{key:.60}`"), key, known));
                }
            }
        }
        findings.into_iter().next().map_or(Ok(()), |finding| Err(finding.problem))
    }
}

fn count_in(cell: &SourceCell) -> Result<usize, Problem> {
    let count = cell.number()?.and_then(|count| usize::try_from(count).ok()).ok_or_else(|| {
        Problem::new(format!("expected how many there are, but found `{:.40}`", cell.trimmed()))
    })?;
    check_room(&World::default(), count).map(|()| count)
}
