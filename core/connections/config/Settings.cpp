#include "lockscope/connections/config/Settings.h"

#include "lockscope/base/text/Escaping.h"

#include <QProcessEnvironment>
#include <QRegularExpression>

#include <ranges>

namespace lockscope::connections::config {

namespace {

QString relaxed(const QString& key)
{
    return key.toLower().remove('-').remove('_').replace(".[", ".").replace('[', '.').remove(']');
}

QString asVariable(const QString& key)
{
    return key.toUpper().replace('.', '_').replace('-', '_');
}

QStringList variableNamesOf(QString key)
{
    static const QRegularExpression camelCaseBoundary("(?<=[a-z])(?=[A-Z])");
    key.replace(camelCaseBoundary, "-");
    return {asVariable(QString(key).remove('-')), asVariable(key)};
}

} // namespace

tl::unexpected<Error> badLine(int line, const QString& cause)
{
    return fail(ErrorCode::InvalidInput, Tr::tr("Line %1: %2").arg(line).arg(cause));
}

tl::unexpected<Error> Setting::refuse(const QString& cause) const
{
    if (!variable.isEmpty()) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The environment variable %1: %2").arg(escaped(variable.toUtf8()), cause));
    }
    auto refusal = badLine(line, Tr::tr("%1: %2").arg(escaped(key.toUtf8()), cause));
    if (file.isEmpty())
        return refusal;
    return fail(ErrorCode::InvalidInput, Tr::tr("In “%1”: %2").arg(escaped(file.toUtf8()), refusal.value().message));
}

Settings Settings::ofVariables(const QList<Setting>& variables)
{
    static const QRegularExpression firstItem(R"(\A(.+)_0(_?)\z)");
    QMap<QString, Setting> named;
    for (const auto& variable : variables)
        named.insert(asVariable(variable.key), variable);

    auto withLists = named;
    for (auto entry = named.cbegin(); entry != named.cend(); ++entry) {
        const auto match = firstItem.match(entry.key());
        if (!match.hasMatch() || named.contains(match.captured(1)))
            continue;
        const auto nameAt = [&](int index) {
            return match.captured(1) + '_' + QString::number(index) + match.captured(2);
        };
        auto list = *entry;
        for (int index = 1; named.contains(nameAt(index)); ++index)
            list.value += ',' + named.value(nameAt(index)).value;
        withLists.insert(match.captured(1), list);
    }
    Settings settings;
    settings.m_layers << Layer{withLists, true};
    return settings;
}

void Settings::set(const Setting& setting)
{
    if (m_layers.isEmpty() || m_layers.back().isVariables)
        m_layers.emplace_back();
    m_layers.back().settings.insert(relaxed(setting.key), setting);
}

void Settings::setFile(const QString& name)
{
    for (auto& layer : m_layers) {
        for (auto& setting : layer.settings)
            setting.file = name;
    }
}

const Setting* Settings::find(const QString& key) const
{
    const QStringList keys{relaxed(key)};
    for (const auto& layer : std::views::reverse(m_layers)) {
        for (const auto& name : layer.isVariables ? variableNamesOf(key) : keys) {
            if (const auto found = layer.settings.constFind(name); found != layer.settings.constEnd())
                return &*found;
        }
    }
    return nullptr;
}

bool Settings::hasSection(const QString& key) const
{
    return find(key) != nullptr || std::ranges::any_of(m_layers, [&](const Layer& layer) {
               const auto prefixes = layer.isVariables ? variableNamesOf(key + '.') : QStringList{relaxed(key) + '.'};
               return std::ranges::any_of(prefixes, [&](const QString& prefix) {
                   const auto next = layer.settings.lowerBound(prefix);
                   return next != layer.settings.end() && next.key().startsWith(prefix);
               });
           });
}

QMap<QString, Setting> Settings::entriesOf(const QString& key) const
{
    const auto section = relaxed(key);
    QMap<QString, Setting> entries;
    for (const auto& setting : all()) {
        if (!setting.variable.isEmpty() || !relaxed(setting.key).startsWith(section + '.'))
            continue;
        auto end = section.size();
        while (end < setting.key.size() && relaxed(setting.key.left(end)) != section)
            ++end;
        entries.insert(setting.key.mid(end + 1).remove('"'), setting);
    }
    return entries;
}

QList<Setting> Settings::all() const
{
    QList<Setting> settings;
    for (const auto& layer : m_layers)
        settings += layer.settings.values();
    return settings;
}

Settings environmentSettings()
{
    const auto environment = QProcessEnvironment::systemEnvironment();
    QList<Setting> variables;
    for (const auto& name : environment.keys())
        variables << Setting{.key = name, .value = environment.value(name), .variable = name, .isLiteral = true};
    return Settings::ofVariables(variables);
}

} // namespace lockscope::connections::config
