#include "lockscope/load/scenario/ScenarioFile.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/load/scenario/ScenarioReader.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <QDir>

namespace lockscope::load {

namespace {

constexpr QLatin1StringView builtInFolder{":/scenarios/"};
constexpr QLatin1StringView lessonFolder{":/scenarios/lessons/"};

QStringList scenariosIn(const QString& folder)
{
    QStringList names;
    for (const auto& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name))
        names << file.completeBaseName();
    return names;
}

QString tableText(const QString& header, const format::ScenarioFields& fields)
{
    QString lines;
    for (const auto& field : fields) {
        if (const auto value = field.spell(); !value.isEmpty())
            lines += field.key + " = " + value + '\n';
    }
    return lines.isEmpty() ? lines : header + '\n' + lines;
}

Result<Scenario> readScenarioFile(const QString& path, const QString& label, const QStringList& overrides)
{
    const auto name = escaped(label.toUtf8());
    const auto text = readFile(path, limits::fileSize);
    if (!text)
        return fail(ErrorCode::InvalidInput, Tr::tr("Cannot read %1. %2").arg(name, text.error().message));
    return parseScenario(*text, overrides).map_error([&](const Error& error) {
        return Error{error.code, name + ": " + QString(error.message).replace('\n', '\n' + name + ": ")};
    });
}

} // namespace

Result<Scenario> parseScenario(const QByteArray& text, const QStringList& overrides)
{
    if (text.size() > limits::fileSize)
        return fail(ErrorCode::InvalidInput, Tr::tr("A scenario may be up to %1 KiB.").arg(limits::fileSize / 1024));
    return decodedText(text).and_then(parseToml).and_then([&](const toml::table& document) {
        format::ScenarioReader reader;
        reader.readDocument(document);
        return reader.finish(overrides);
    });
}

Result<Scenario> withOverrides(const Scenario& scenario, const QStringList& overrides)
{
    return format::ScenarioReader(scenario).finish(overrides);
}

QByteArray scenarioText(const Scenario& scenario)
{
    auto copy = scenario;
    auto text = tableText(QStringLiteral("version = %1").arg(format::scenarioVersion), format::ScenarioFields(copy));
    for (auto& group : copy.groups)
        text += tableText("\n[[group]]", format::ScenarioFields(group));
    for (auto& fault : copy.faults)
        text += tableText("\n[[fault]]", format::ScenarioFields(fault));
    return (text + tableText("\n[thresholds]", format::ScenarioFields(copy.thresholds))).toUtf8();
}

QStringList builtInScenarioNames()
{
    auto names = QStringList(defaultScenarioName) + scenariosIn(builtInFolder);
    names.removeDuplicates();
    names.removeOne(samplesScenarioName);
    return names;
}

Result<Scenario> builtInScenario(const QString& name, const QStringList& overrides)
{
    const auto folder = scenariosIn(lessonFolder).contains(name) ? lessonFolder : builtInFolder;
    return readScenarioFile(folder + name + ".toml", name, overrides);
}

Result<Scenario> openScenario(const QString& pathOrName, const QStringList& overrides)
{
    const QFileInfo file(pathOrName);
    const auto lessons = scenariosIn(lessonFolder);
    if ((builtInScenarioNames() + lessons).contains(pathOrName) && !file.isFile())
        return builtInScenario(pathOrName, overrides);
    if (file.exists())
        return readScenarioFile(pathOrName, pathOrName, overrides);
    // Not repeated, as it may hold a password.
    if (pathOrName.contains("://") || pathOrName.contains('@'))
        return fail(ErrorCode::InvalidInput, Tr::tr("That is no scenario file. A server's URL goes after --url."));
    return fail(ErrorCode::InvalidInput,
                Tr::tr("“%1” is neither a file nor a built-in scenario. Those are %2. The lessons are %3.")
                    .arg(escaped(pathOrName.toUtf8()), builtInScenarioNames().join(", "), lessons.join(", ")));
}

Result<> saveScenario(const Scenario& scenario, const QString& path)
{
    return validate(scenario).and_then([&] { return replaceFile(path, scenarioText(scenario)); });
}

template <ScenarioTable Table>
QString valueOf(const Table& table, const QString& key)
{
    auto copy = table;
    return format::ScenarioFields(copy).find(key).map(&format::ScenarioField::typed).value_or(QString());
}

template <ScenarioTable Table>
Result<> setValue(Table& table, const QString& key, const QString& text)
{
    // What a file leaves out has its default, so the table is read again from all of its other keys.
    Table changed;
    if constexpr (std::same_as<Table, Scenario>)
        changed = {.groups = table.groups, .faults = table.faults, .thresholds = table.thresholds};
    const format::ScenarioFields target(changed);
    for (const auto& field : format::ScenarioFields(table)) {
        if (const auto value = field.spell(); field.key != key && !value.isEmpty())
            std::ignore = target.find(field.key)->assign(value);
    }
    return target.find(key)
        .and_then([&](const format::ScenarioField& field) {
            return text.trimmed().isEmpty() ? Result<>() : field.assign(text);
        })
        .map([&] { table = changed; });
}

template QString valueOf(const Scenario&, const QString&);
template QString valueOf(const Group&, const QString&);
template QString valueOf(const Fault&, const QString&);
template QString valueOf(const Thresholds&, const QString&);
template Result<> setValue(Scenario&, const QString&, const QString&);
template Result<> setValue(Group&, const QString&, const QString&);
template Result<> setValue(Fault&, const QString&, const QString&);
template Result<> setValue(Thresholds&, const QString&, const QString&);

} // namespace lockscope::load
