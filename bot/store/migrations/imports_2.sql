-- The regular who wrote a message of an imported history. A spam label spares their exact words.
ALTER TABLE import_rows ADD COLUMN regular_id INTEGER;
