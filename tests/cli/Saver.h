#pragma once

#include "Cli.h"
#include "support/TestServer.h"

#include <QTemporaryDir>

namespace lockscope::testing {

/// Has the command line save one entry after another of the test row's kind, and knows which must still be there.
class Saver {
public:
    /// A row for connections, nicknames, rules, the audit log, the history and a result.
    static void addRows();

    /// Keeps its files in a new folder within that one, and starts with a few entries.
    explicit Saver(const QString& parentFolder = QDir::tempPath());

    /// Tries to save one more entry, and yields the exit status.
    int save(const QStringList& starter = {});
    /// Yields how many of the copies failed.
    int saveAtOnce(int copies);

    /// What is unreadable or missing, of all that was reported saved. Empty if nothing is.
    [[nodiscard]] QString loss();
    [[nodiscard]] qint64 fileSize() const;

private:
    [[nodiscard]] QStringList commandToSave(const QString& entry);
    [[nodiscard]] QStringList commandToShow() const;
    [[nodiscard]] std::unique_ptr<CliProcess> start(const QStringList& starter, const QStringList& command) const;
    [[nodiscard]] QString newEntry();

    QString m_kind;
    QTemporaryDir m_folder;
    QTemporaryDir m_scratch;
    TestServer m_server;
    QStringList m_tried;
    QStringList m_saved;
};

} // namespace lockscope::testing
