//! A list that counts its changes, so that no rule has to remember to say that there is something
//! to save.

pub struct Table<T> {
    pub rows: Vec<Row<T>>,
    /// The names of columns that a save had and the game does not use.
    pub extra_columns: Vec<String>,
    pub changes: usize,
}

/// A value, and what the store must remember about its row.
pub struct Row<T> {
    pub value: T,
    /// The line that it was loaded from, or 0.
    pub line: usize,
    /// Its cells in the extra columns. Blank ones at the end are left out.
    pub extra: Vec<String>,
}

impl<T> Table<T> {
    pub fn new() -> Table<T> {
        Table {
            rows: Vec::new(),
            extra_columns: Vec::new(),
            changes: 0,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().map(|row| &row.value)
    }

    pub fn push(&mut self, value: T) {
        self.rows.push(Row {
            value,
            line: 0,
            extra: Vec::new(),
        });
        self.changes += 1;
    }

    /// Removes every value that `is_it`.
    pub fn remove(&mut self, is_it: impl Fn(&T) -> bool) {
        self.rows.retain(|row| !is_it(&row.value));
        self.changes += 1;
    }
}

impl<T: Clone + PartialEq> Table<T> {
    /// Changes the first value that `is_it`, and tells whether there was one.
    pub fn update(&mut self, is_it: impl Fn(&T) -> bool, change: impl FnOnce(&mut T)) -> bool {
        self.update_nth(0, is_it, change)
    }

    /// As `update`, but passes over the first `n` such values.
    pub fn update_nth(
        &mut self,
        n: usize,
        is_it: impl Fn(&T) -> bool,
        change: impl FnOnce(&mut T),
    ) -> bool {
        let Some(row) = self.rows.iter_mut().filter(|row| is_it(&row.value)).nth(n) else {
            return false;
        };
        let before = row.value.clone();
        change(&mut row.value);
        self.changes += usize::from(row.value != before);
        true
    }
}
