#pragma once

#include "lockscope/connections/config/Stack.h"

#include <QSet>

namespace lockscope::connections::config {

/// Finds the documents that Spring Boot loads, through the standard locations and `spring.config.import`. Like Boot, it
/// is run again once the platform is known, and once the profiles are.
class SpringLoader {
public:
    struct Activation {
        std::optional<QString> platform;
        std::optional<QStringList> profiles;
    };

    struct Document {
        Settings settings;
        QString file;
    };

    /// What a run came across.
    struct Loaded {
        /// The active ones, the strongest first.
        QList<Document> documents;
        QStringList profilesInConditions;
        QStringList profilesWithFiles;
        QStringList platforms;
        QStringList notes;
        Sources sources;
    };

    /// `outside` is what wins over every file: the environment and the command line.
    SpringLoader(Files& files, Settings outside);

    [[nodiscard]] Result<Loaded> load(const Activation& activation);
    /// The documents under the outside settings.
    [[nodiscard]] Settings merged(const QList<Document>& documents) const;

private:
    /// A file, and its profiles' files: `base`, perhaps `-profile`, and a suffix.
    struct Location {
        QString base;
        QStringList suffixes;
        QString format;
    };
    /// Within a group, a later profile wins over a later location.
    using Group = QList<Location>;

    struct ConfigSource {
        QString path;
        QString format;
        bool isOfProfile = false;
    };

    /// The strongest first. Boot lifts the profiles' files of an import by one level, above the importer's siblings,
    /// if the importer's file was loaded before the profiles were known.
    struct Layers {
        QList<Document> staying;
        QList<Document> lifted;
    };

    [[nodiscard]] QList<Group> standardLocations() const;
    Layers loadGroups(const QList<Group>& groups, const QString& importer, bool isForProfile, bool lifts);
    QList<ConfigSource> claim(const QList<Group>& groups, const QStringList& endings, const QString& importer);
    Layers loadFile(const ConfigSource& file, bool isForProfile, bool lifts);
    bool isActive(const Settings& document, bool& isForProfile);
    void checkSetsNoProfiles(const Settings& document);
    QString resolve(const Settings& document, const QString& key);
    QList<Group> importsOf(const Settings& document, const QString& path);
    std::optional<Location> importLocation(QString text, const Setting& origin, const QDir& folder);
    void keep(const Error& error);

    Files& m_files;
    Settings m_outside;
    Activation m_activation;
    Loaded m_loaded;
    std::optional<Error> m_error;
    /// A file is loaded once, where it was first asked for. This outlasts a run.
    QHash<QString, QString> m_importers;
    /// Those that were active before the profiles were known.
    QSet<QString> m_earlyImporters;
    QSet<QString> m_visited;
    /// For placeholders: the documents so far, the strongest first.
    QList<Document> m_seen;
    /// The documents whose imports have placeholders, and what those came to.
    QList<std::pair<Settings, QString>> m_resolvedImports;
};

} // namespace lockscope::connections::config
