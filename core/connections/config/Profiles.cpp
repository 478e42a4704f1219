#include "lockscope/connections/config/Profiles.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/connections/config/Values.h"

#include <QDir>
#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

constexpr int mostProfiles = 100;

/// Null if the document always counts.
const Setting* conditionOf(const Settings& document)
{
    for (const auto* key : {"spring.config.activate.on-profile", "spring.profiles"}) {
        if (const auto* condition = document.find(key); condition != nullptr && !condition->value.trimmed().isEmpty())
            return condition;
    }
    return nullptr;
}

QStringList profilesNamedIn(const QString& text)
{
    static const QRegularExpression operators(R"([\s,|&!()]+)");
    return text.split(operators, Qt::SkipEmptyParts);
}

bool isMet(QString condition, const QStringList& active)
{
    // Brackets are worked out from the inside, and leave a word that is no profile's name.
    const QString met = "\1";
    for (auto end = condition.indexOf(')'); end >= 0; end = condition.indexOf(')')) {
        const auto start = condition.lastIndexOf('(', end);
        if (start < 0)
            return false;
        condition.replace(start, end + 1 - start,
                          isMet(condition.sliced(start + 1, end - start - 1), active) ? met : "\2");
    }
    const auto holds = [&](QString term) {
        const bool isNegated = term.count('!') % 2 == 1;
        term = term.remove('!').trimmed();
        return (term == met || active.contains(term)) != isNegated;
    };
    return std::ranges::any_of(condition.replace(',', '|').split('|'),
                               [&](const QString& option) { return std::ranges::all_of(option.split('&'), holds); });
}

QMap<QString, QStringList> profileFilesBeside(const QFileInfo& file)
{
    QMap<QString, QStringList> files;
    const auto prefix = file.completeBaseName() + '-';
    for (const auto* suffix : {"*.yaml", "*.yml", "*.properties"}) {
        for (const auto& other : file.dir().entryInfoList({suffix}, QDir::Files)) {
            if (other.fileName().startsWith(prefix))
                files[other.completeBaseName().sliced(prefix.size())] << other.filePath();
        }
    }
    return files;
}

void overlayActive(Settings& settings, const QList<Settings>& documents, const QStringList& active)
{
    for (const auto& document : documents) {
        if (const auto* condition = conditionOf(document); condition == nullptr || isMet(condition->value, active))
            settings.overlay(document);
    }
}

QStringList profilesUnder(const Settings& settings, const QString& key)
{
    return Values(settings, Values::Dialect::Spring, settings).list(key);
}

} // namespace

Result<Profiles> Profiles::read(const QString& path)
{
    constexpr int longestCondition = 1000;
    const auto documents = readDocuments(path);
    if (!documents)
        return fail(documents.error());

    Profiles profiles;
    profiles.m_documents = *documents;
    for (const auto& document : *documents) {
        const auto* condition = conditionOf(document);
        if (!condition) {
            profiles.m_common.overlay(document);
            continue;
        }
        profiles.m_likely << profilesNamedIn(condition->value);
        profiles.m_likely.removeDuplicates();
        if (profiles.m_likely.size() > mostProfiles || condition->value.size() > longestCondition)
            return condition->refuse(Tr::tr("There are too many profiles."));
    }
    if (QFileInfo(path).baseName() == "application" || profiles.m_common.hasSection("spring"))
        profiles.m_ownFiles = profileFilesBeside(QFileInfo(path));
    for (const auto& active : profilesUnder(profiles.m_common, "spring.profiles.active")) {
        if (profiles.m_ownFiles.contains(active) && !profiles.m_likely.contains(active))
            profiles.m_likely << active;
    }
    return profiles;
}

QStringList Profiles::all() const
{
    auto names = m_likely + m_ownFiles.keys();
    names.removeDuplicates();
    return names;
}

Result<Settings> Profiles::settingsFor(const QString& chosen) const
{
    auto active = profilesUnder(m_common, "spring.profiles.include");
    for (const auto& profile : profilesNamedIn(chosen)) {
        const auto members = profilesUnder(m_common, "spring.profiles.group." + profile);
        if (members.isEmpty() && !all().contains(profile)) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("It has no Spring profile “%1”. There are: %2.")
                            .arg(escaped(profile.toUtf8()), escaped(all().join(", ").toUtf8())));
        }
        active << profile << members;
    }
    active.removeDuplicates();
    if (active.size() > mostProfiles)
        return fail(ErrorCode::InvalidInput, Tr::tr("There are too many profiles."));

    Settings settings;
    overlayActive(settings, m_documents, active);
    for (const auto& profile : std::as_const(active)) {
        for (const auto& path : m_ownFiles[profile]) {
            const auto documents = readDocuments(path);
            if (!documents) {
                return fail(ErrorCode::InvalidInput,
                            Tr::tr("In “%1”: %2").arg(escaped(path.toUtf8()), documents.error().message));
            }
            overlayActive(settings, *documents, active);
        }
    }
    return settings;
}

} // namespace lockscope::connections::config
