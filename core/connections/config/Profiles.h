#pragma once

#include "lockscope/connections/config/Settings.h"

#include <QStringList>

namespace lockscope::connections::config {

/// A file's documents, and which of them count under which Spring profile.
class Profiles {
public:
    [[nodiscard]] static Result<Profiles> read(const QString& path);

    /// `default`, those that the documents name, and those that have a file of their own.
    [[nodiscard]] QStringList all() const;
    /// The same, less those with a file of their own that this one does not make active.
    [[nodiscard]] const QStringList& likely() const { return m_likely; }

    /// `chosen` is one profile, or several with commas. Later documents win, and then the profiles' own files.
    [[nodiscard]] Result<Settings> settingsFor(const QString& chosen) const;

private:
    QList<Settings> m_documents;
    /// The documents that always count.
    Settings m_common;
    QStringList m_likely{"default"};
    QMap<QString, QStringList> m_ownFiles;
};

} // namespace lockscope::connections::config
