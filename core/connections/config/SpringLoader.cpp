#include "lockscope/connections/config/SpringLoader.h"

#include <QRegularExpression>

#include <ranges>

namespace lockscope::connections::config {

namespace {

constexpr auto importKey = "spring.config.import";

/// The weakest first.
QStringList springSuffixes()
{
    return {".yaml", ".yml", ".xml", ".properties"};
}

bool dropPrefix(QString& text, const QString& prefix)
{
    const bool isThere = text.startsWith(prefix);
    if (isThere)
        text.remove(0, prefix.size());
    return isThere;
}

} // namespace

SpringLoader::SpringLoader(Files& files, Settings outside)
    : m_files(files)
    , m_outside(std::move(outside))
{
}

Result<SpringLoader::Loaded> SpringLoader::load(const Activation& activation)
{
    m_activation = activation;
    m_seen = std::exchange(m_loaded, {}).documents;
    m_visited.clear();
    m_resolvedImports.clear();

    const auto groups = standardLocations();
    for (auto index = groups.size() - 1; index >= 0; --index)
        m_loaded.documents += loadGroups({groups[index]}, QString::number(index), false, false).staying;

    // Spring fills in a location with the settings that it has loaded by then. That moment must not matter.
    const auto all = merged(m_loaded.documents);
    for (const auto& [document, locations] : std::as_const(m_resolvedImports)) {
        if (activation.profiles && Values(document, Values::Dialect::Spring, all).text(importKey) != locations) {
            keep(document.find(importKey)
                     ->refuse(Tr::tr("Its placeholder is set again by a file that is loaded later. Set it in the "
                                     "environment."))
                     .value());
        }
    }
    if (m_error)
        return fail(*m_error);
    return m_loaded;
}

Settings SpringLoader::merged(const QList<Document>& documents) const
{
    Settings settings;
    for (const auto& document : std::views::reverse(documents))
        settings.overlay(document.settings);
    settings.overlay(m_outside);
    return settings;
}

QList<SpringLoader::Group> SpringLoader::standardLocations() const
{
    const auto groupAt = [&](const QDir& root, bool isWorkingFolder) {
        QStringList folders{root.path(), root.filePath("config")};
        if (isWorkingFolder) {
            for (const auto& inner : QDir(folders.back()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
                folders << inner.filePath();
        }
        Group group;
        for (const auto& folder : std::as_const(folders))
            group << Location{QDir(folder).filePath(m_files.stem()), springSuffixes()};
        return group;
    };
    if (m_files.workingFolder() == m_files.classPath())
        return {
            groupAt(m_files.classPath(), !QStringList{"resources", "classes"}.contains(m_files.classPath().dirName()))};
    return {groupAt(m_files.classPath(), false), groupAt(m_files.workingFolder(), true)};
}

SpringLoader::Layers SpringLoader::loadGroups(const QList<Group>& groups, const QString& importer, bool isForProfile,
                                              bool lifts)
{
    if (!m_activation.profiles)
        m_earlyImporters << importer;
    QStringList endings{QString()};
    for (const auto& profile : m_activation.profiles.value_or(QStringList()))
        endings << '-' + profile;

    Layers all;
    QList<Document> early;
    if (m_earlyImporters.contains(importer)) {
        for (const auto& file : claim(groups, {QString()}, importer)) {
            const auto layers = loadFile(file, isForProfile, true);
            all.staying += layers.lifted;
            early += layers.staying;
        }
    }
    for (const auto& file : claim(groups, endings, importer)) {
        const auto documents = loadFile(file, isForProfile || file.isOfProfile, false).staying;
        (lifts && file.isOfProfile ? all.lifted : all.staying) += documents;
    }
    all.staying += early;

    for (const auto& group : groups) {
        for (const auto& location : group)
            m_loaded.profilesWithFiles += m_files.profilesBeside(location.base, location.suffixes);
    }
    return all;
}

QList<SpringLoader::ConfigSource> SpringLoader::claim(const QList<Group>& groups, const QStringList& endings,
                                                      const QString& importer)
{
    QList<ConfigSource> found;
    for (const auto& group : groups) {
        for (const auto& ending : endings) {
            for (const auto& location : group) {
                for (const auto& path : m_files.existing(location.base + ending, location.suffixes))
                    found.prepend({path, location.format, !ending.isEmpty()});
            }
        }
    }
    QList<ConfigSource> claimed;
    for (const auto& file : std::as_const(found)) {
        if (m_importers.value(file.path, importer) != importer || m_visited.contains(file.path))
            continue;
        m_importers.insert(file.path, importer);
        m_visited << file.path;
        claimed << file;
        // A placeholder in one file may name a setting of its sibling.
        for (const auto& document : m_files.read(file.path, file.format).value_or(QList<Settings>()).mid(0, 1)) {
            if (!document.hasSection("spring.config.activate") && document.find("spring.profiles") == nullptr)
                m_seen << Document{document, file.path};
        }
    }
    return claimed;
}

SpringLoader::Layers SpringLoader::loadFile(const ConfigSource& file, bool isForProfile, bool lifts)
{
    const auto documents = m_files.read(file.path, file.format);
    if (!documents) {
        keep(documents.error());
        return {};
    }
    Layers layers;
    for (auto index = documents->size() - 1; index >= 0 && !m_error; --index) {
        const auto& document = documents->at(index);
        bool dependsOnProfile = isForProfile;
        if (!isActive(document, dependsOnProfile))
            continue;
        if (dependsOnProfile)
            checkSetsNoProfiles(document);
        const auto imported = loadGroups(importsOf(document, file.path), file.path + '#' + QString::number(index),
                                         dependsOnProfile, lifts);
        layers.lifted += imported.lifted;
        layers.staying += imported.staying;
        layers.staying << Document{document, file.path};
    }
    return layers;
}

bool SpringLoader::isActive(const Settings& document, bool& isForProfile)
{
    constexpr int longestCondition = 1000;
    bool isMetSoFar = true;
    if (const auto platform = resolve(document, "spring.config.activate.on-cloud-platform").toLower();
        !platform.isEmpty()) {
        const auto bare = [](QString name) { return name.remove('-').remove('_'); };
        m_loaded.platforms << platform;
        isMetSoFar = m_activation.platform && bare(*m_activation.platform) == bare(platform);
    }
    for (const auto* key : {"spring.config.activate.on-profile", "spring.profiles"}) {
        const auto condition = resolve(document, key);
        if (condition.isEmpty())
            continue;
        isForProfile = true;
        m_loaded.profilesInConditions = profilesNamedIn(condition) + m_loaded.profilesInConditions;
        m_loaded.profilesInConditions.removeDuplicates();
        if (m_loaded.profilesInConditions.size() > mostProfiles || condition.size() > longestCondition)
            keep(document.find(key)->refuse(Tr::tr("There are too many profiles.")).value());
        return !m_error && isMetSoFar && m_activation.profiles && isMet(condition, *m_activation.profiles);
    }
    return isMetSoFar;
}

/// Boot does not start with these since 2.4, and had another order for them before.
void SpringLoader::checkSetsNoProfiles(const Settings& document)
{
    for (const QString key : {"spring.profiles.include", "spring.profiles.active"}) {
        const auto names = profilesNamedIn(resolve(document, key));
        const bool changesNothing = key.endsWith("active") && std::ranges::all_of(names, [&](const QString& name) {
                                        return m_activation.profiles->contains(name);
                                    });
        if (!names.isEmpty() && !changesNothing) {
            keep(document.find(key)
                     ->refuse(Tr::tr("Since 2.4, Spring Boot does not allow this in a profile's own settings. Use "
                                     "spring.profiles.group in the main file, or give the server with --url."))
                     .value());
        }
    }
}

QString SpringLoader::resolve(const Settings& document, const QString& key)
{
    const auto* setting = document.find(key);
    if (setting == nullptr)
        return {};
    const auto variables = setting->value.contains("${") ? merged(QList<Document>{{document}} + m_seen) : Settings();
    Values values(document, Values::Dialect::Spring, variables);
    auto text = values.text(key);
    values.addSourcesTo(m_loaded.sources);
    if (values.error())
        keep(*values.error());
    return text;
}

QList<SpringLoader::Group> SpringLoader::importsOf(const Settings& document, const QString& path)
{
    constexpr int mostImports = 100;
    const auto* origin = document.find(importKey);
    if (origin == nullptr)
        return {};
    const auto text = resolve(document, importKey);
    if (origin->value.contains("${"))
        m_resolvedImports.emplace_back(document, text);
    if (text.count(',') + text.count(';') > mostImports) {
        keep(origin->refuse(Tr::tr("It leads to more than %1 files.").arg(mostImports)).value());
        return {};
    }
    QList<Group> groups;
    for (const auto& item : text.split(',', Qt::SkipEmptyParts)) {
        auto& group = groups.emplace_back();
        for (const auto& part : item.split(';', Qt::SkipEmptyParts)) {
            if (const auto location = importLocation(part.trimmed(), *origin, QFileInfo(path).dir()))
                group << *location;
        }
    }
    return groups;
}

std::optional<SpringLoader::Location> SpringLoader::importLocation(QString text, const Setting& origin,
                                                                   const QDir& folder)
{
    static const QRegularExpression scheme(R"(\A(?!classpath:|file:)([\w-]+):)");
    static const QRegularExpression hint(R"(\[(\.\w+)\]\z)");
    const bool isOptional = dropPrefix(text, "optional:");
    const bool isAbsentTree =
        text.startsWith("configtree:") && !text.contains('*') && !m_files.workingFolder().exists(text.section(':', 1));
    if (const auto match = scheme.match(text); (match.hasMatch() && !isAbsentTree) || text.contains('*')) {
        keep(origin
                 .refuse(Tr::tr("lockscope cannot read “%1” locations, and they may name another server. Give the "
                                "server with --url.")
                             .arg(match.hasMatch() ? match.captured() : "*"))
                 .value());
        return std::nullopt;
    }

    const auto format = hint.match(text).captured(1);
    const auto path = m_files.locate(QString(text).remove(hint), folder);
    if (isAbsentTree || !QFileInfo::exists(path)) {
        if (isOptional)
            m_loaded.notes << Tr::tr("An optional import is skipped: %1").arg(missingFile(text));
        else
            keep(origin.refuse(missingFile(text)).value());
    }
    if (isAbsentTree)
        return std::nullopt;
    if (text.endsWith('/'))
        return Location{QDir(path).filePath(m_files.stem()), springSuffixes()};
    const QString suffix = '.' + QFileInfo(path).suffix();
    if (!format.isEmpty())
        return Location{path, {QString()}, format};
    if (springSuffixes().contains(suffix))
        return Location{path.chopped(suffix.size()), {suffix}};
    if (QFileInfo::exists(path))
        keep(origin.refuse(Tr::tr("Spring does not know this file's format. Add [.properties] or [.yaml].")).value());
    return std::nullopt;
}

void SpringLoader::keep(const Error& error)
{
    if (!m_error)
        m_error = error;
}

} // namespace lockscope::connections::config
