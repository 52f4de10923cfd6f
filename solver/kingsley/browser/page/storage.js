// The games in IndexedDB. docs/formats.md describes the database, and memory_folder.py has Python's copy of it.

const [FILES, REVISION] = ["files", "revision"];

/** Returns null if the browser refuses. */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("kingsley");
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(FILES, { keyPath: "name" });
      opening.result.createObjectStore(REVISION);
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  }).catch(() => null);
}

export class Storage {
  #folder;
  #revision = null; // Each change gets a new one, so a tab can tell at a glance whether another has written.

  constructor(folder) {
    this.#folder = folder;
  }

  /** Runs `work` exactly once, whatever the database does, and says whether the changes, if any, are kept. */
  async around(work) {
    let outcome;
    const workOnce = () => (outcome ??= new Promise((resolve) => resolve(work())));
    const database = await openDatabase(); // Browsers close a connection that is left open in the background.
    const isKept = Boolean(database) && (await this.#inTransaction(database, workOnce).catch(() => false));
    database?.close();
    const result = workOnce();
    const hasChanges = this.#folder.unstored() !== "[]";
    if (isKept && hasChanges) this.#folder.note_stored();
    return { result: await result, isKept, hasChanges };
  }

  /** The browser runs one such transaction at a time, among all tabs. So none can overwrite what it has not read. */
  #inTransaction(database, work) {
    return new Promise((resolve) => {
      const transaction = database.transaction([FILES, REVISION], "readwrite", { durability: "strict" });
      const [files, revisions] = [FILES, REVISION].map((name) => transaction.objectStore(name));
      let newRevision;

      const workAndWrite = () => {
        work();
        const changes = JSON.parse(this.#folder.unstored());
        try {
          for (const record of changes) "text" in record ? files.put(record) : files.delete(record.name);
          if (changes.length) revisions.put((newRevision = Math.random()), REVISION);
        } catch {
          transaction.abort();
        }
      };
      revisions.get(REVISION).onsuccess = ({ target: { result: revision } }) => {
        if (revision === this.#revision) return workAndWrite();
        files.getAll().onsuccess = ({ target: { result: records } }) => {
          this.#folder.take_in(JSON.stringify(records));
          this.#revision = revision;
          workAndWrite();
        };
      };
      transaction.onabort = () => resolve(false);
      transaction.oncomplete = () => {
        this.#revision = newRevision ?? this.#revision;
        resolve(true);
      };
    });
  }
}
