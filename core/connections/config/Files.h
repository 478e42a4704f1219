#pragma once

#include "lockscope/connections/config/Settings.h"

#include <QDir>
#include <QHash>

namespace lockscope::connections::config {

/// The file that the user named, and the application's files around it. Each is read once. All paths are absolute.
class Files {
public:
    explicit Files(const QString& path);

    [[nodiscard]] const QString& named() const { return m_named; }
    /// `application`, also for `application-prod.yml` if there is a main file.
    [[nodiscard]] const QString& stem() const { return m_stem; }
    /// Then `prod`.
    [[nodiscard]] const QString& impliedProfile() const { return m_impliedProfile; }
    [[nodiscard]] QDir folder() const { return QFileInfo(m_named).dir(); }
    /// The named file's folder, or the one above `config`.
    [[nodiscard]] const QDir& classPath() const { return m_classPath; }
    /// The project's folder if the class path is its `src/main/resources`, and else the class path.
    [[nodiscard]] QDir workingFolder() const;

    /// The path of a `classpath:` or `file:` location. One with neither starts at `relativeTo`.
    [[nodiscard]] QString locate(const QString& location, const QDir& relativeTo) const;
    /// The files that are `base` with one of the suffixes. The named file counts whatever its suffix.
    [[nodiscard]] QStringList existing(const QString& base, const QStringList& suffixes) const;
    /// The profiles that have a file such as `base-prod.yml`.
    [[nodiscard]] QStringList profilesBeside(const QString& base, const QStringList& suffixes) const;
    /// Short, for messages.
    [[nodiscard]] QString nameOf(const QString& path) const;

    /// `format` is a suffix to go by instead of the file's own. What has no known suffix is YAML.
    [[nodiscard]] Result<QList<Settings>> read(const QString& path, const QString& format = {});
    /// All of its documents, the later over the earlier.
    [[nodiscard]] Result<Settings> readMerged(const QString& path);

private:
    QString m_named;
    QString m_stem;
    QString m_impliedProfile;
    QDir m_classPath;
    QHash<QString, QList<Settings>> m_documents;
};

[[nodiscard]] bool isDotenv(const QString& path);
/// A sentence that quotes the location only if it looks like a file's name, and so holds no password.
[[nodiscard]] QString missingFile(const QString& location);

} // namespace lockscope::connections::config
