#include "lockscope/load/scenario/ScenarioFile.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/load/scenario/ScenarioKeys.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>

namespace lockscope::load {

namespace {

using format::ScenarioKey;
using format::ScenarioKeys;

constexpr QLatin1StringView builtInFolder{":/scenarios/"};
constexpr QLatin1StringView lessonFolder{":/scenarios/lessons/"};

/// Builds a scenario from a file and overrides. It remembers where each value came from, so that every complaint can
/// name its place, and gathers them all.
class ScenarioReader {
public:
    explicit ScenarioReader(Scenario scenario = {})
        : m_scenario(std::move(scenario))
    {
    }

    void readDocument(const toml::table& document);
    /// Each override is `KEY=VALUE`.
    [[nodiscard]] Result<Scenario> finish(const QStringList& overrides);

private:
    /// A table, and what the paths of its values start with.
    struct BoundTable {
        QString path;
        ScenarioKeys fields;
    };

    /// `header` is as between the brackets in the file. Its last part is the key in `parent`, whose path is `path`.
    template <typename T>
    void readList(const toml::table& parent, const QString& header, const QString& path, std::vector<T>& list,
                  const QStringList& required);
    void readChild(const toml::table& parent, const QString& header, const QString& path, const ScenarioKeys& fields);
    void readTable(const toml::table& table, const BoundTable& section, const QStringList& required);
    void readOverride(const QString& assignment);
    [[nodiscard]] std::vector<BoundTable> sectionsFor(const QString& selector, const QString& key);
    void complain(const QString& place, const QString& message);

    Scenario m_scenario;
    QHash<QString, QString> m_places;
    QStringList m_complaints;
};

QString lineOf(const toml::node& node)
{
    return Tr::tr("line %1").arg(node.source().begin.line);
}

void ScenarioReader::readDocument(const toml::table& document)
{
    if (const auto* version = document.get("version");
        version != nullptr && version->value_exact<int64_t>() != format::scenarioVersion) {
        complain(lineOf(*version),
                 Tr::tr("This lockscope reads scenarios of version %1 only.").arg(format::scenarioVersion));
        return;
    }

    readTable(document, {{}, ScenarioKeys(m_scenario)}, {"duration"});
    readList(document, "group", {}, m_scenario.groups, {"lock"});
    readList(document, "fault", {}, m_scenario.faults, {"kind"});
    for (size_t index = 0; index < m_scenario.faults.size(); ++index) {
        if (const auto path = itemPath("fault", index);
            !m_places.contains(path + "at") && !m_places.contains(path + "after"))
            complain(m_places[path], Tr::tr("“at” is missing. Give it, or “after” with a step."));
    }
    readChild(document, "thresholds", {}, ScenarioKeys(m_scenario.thresholds));
    readChild(document, "redisson", {}, ScenarioKeys(m_scenario.redisson));
}

void ScenarioReader::readChild(const toml::table& parent, const QString& header, const QString& path,
                               const ScenarioKeys& fields)
{
    const auto key = header.section(u'.', -1);
    const auto* node = parent.get(key.toStdString());
    if (node && node->is_table())
        readTable(*node->as_table(), {path + key + u'.', fields}, {});
    else if (node)
        complain(lineOf(*node), Tr::tr("Write these settings under a line [%1].").arg(header));
}

template <typename T>
void ScenarioReader::readList(const toml::table& parent, const QString& header, const QString& path,
                              std::vector<T>& list, const QStringList& required)
{
    const auto key = header.section(u'.', -1).toStdString();
    const auto* node = parent.get(key);
    if (!node)
        return;
    if (!node->is_array_of_tables()) {
        complain(lineOf(*node), Tr::tr("Start each %1 with a line [[%1]].").arg(header));
        return;
    }
    for (const auto& item : *node->as_array()) {
        const auto own = path + itemPath(key.c_str(), list.size());
        const auto& table = *item.as_table();
        readTable(table, {own, ScenarioKeys(list.emplace_back())}, required);
        if constexpr (std::same_as<T, Group>) {
            readList(table, "group.inner", own, list.back().inner, required);
            readChild(table, "group.thresholds", own, ScenarioKeys(list.back().thresholds));
        }
    }
}

void ScenarioReader::readTable(const toml::table& table, const BoundTable& section, const QStringList& required)
{
    static const QRegularExpression readElsewhere(
        R"(\A(version|group|fault|thresholds|redisson|group\[\d+\]\.(inner|thresholds))\z)");
    m_places[section.path] = lineOf(table);
    for (const auto& [name, node] : table) {
        const auto key = QString::fromUtf8(name.data(), static_cast<qsizetype>(name.length()));
        if ((section.path + key).contains(readElsewhere))
            continue;
        m_places[section.path + key] = lineOf(node);
        if (const auto field = section.fields.find(key); !field)
            complain(lineOf(node), field.error().message);
        else if (const auto taken = field->read(node); !taken)
            complain(lineOf(node), key + ": " + taken.error().message);
    }
    for (const auto& key : required) {
        if (!m_places.contains(section.path + key))
            complain(lineOf(table), Tr::tr("“%1” is missing.").arg(key));
    }
}

void ScenarioReader::readOverride(const QString& assignment)
{
    static const QRegularExpression form(R"(^\s*(?:([^=]+)\.)?([^=.\s]+)\s*=\s*(\S.*)$)");
    const auto place = "--set " + excerptOf(assignment.toStdString());
    const auto match = form.match(assignment);
    if (!match.hasMatch()) {
        complain(place, Tr::tr("Write KEY=VALUE, such as duration=5s or group.0.hold=2ms."));
        return;
    }

    const auto key = match.captured(2);
    const auto sections = sectionsFor(match.captured(1), key);
    if (sections.empty())
        complain(place, Tr::tr("The scenario has no such group, fault or table."));
    for (const auto& [path, fields] : sections) {
        m_places[path + key] = place;
        const auto taken = fields.find(key).and_then([&](const ScenarioKey& f) { return f.assign(match.captured(3)); });
        if (!taken)
            complain(place, taken.error().message);
    }
}

std::vector<ScenarioReader::BoundTable> ScenarioReader::sectionsFor(const QString& selector, const QString& key)
{
    if (ScenarioKeys top(m_scenario); selector.isEmpty() && top.find(key))
        return {{{}, top}};
    if (ScenarioKeys limits(m_scenario.thresholds);
        selector == "thresholds" || (selector.isEmpty() && limits.find(key)))
        return {{"thresholds.", limits}};

    if (selector == "redisson")
        return {{"redisson.", ScenarioKeys(m_scenario.redisson)}};

    const auto selectorsOf = [](const char* list, size_t index, const QString& name) {
        const QString dotted = list + QStringLiteral(".");
        return QStringList{list, itemPath(list, index).chopped(1), dotted + QString::number(index), dotted + name};
    };
    std::vector<BoundTable> sections;
    for (size_t index = 0; auto& group : m_scenario.groups) {
        const auto path = itemPath("group", index);
        const auto own = selectorsOf("group", index++, group.name);
        const auto selectsPart = [&](const QString& part) {
            return selector == part
                || std::ranges::any_of(own, [&](auto& one) { return selector == one + u'.' + part; });
        };
        const bool isChosen = selector.isEmpty() || own.contains(selector);
        if (ScenarioKeys limits(group.thresholds); selectsPart("thresholds") || (isChosen && limits.find(key)))
            sections.push_back({path + "thresholds.", limits});
        else if (isChosen)
            sections.push_back({path, ScenarioKeys(group)});
        for (size_t place = 0; place < group.inner.size(); ++place) {
            if (std::ranges::any_of(selectorsOf("inner", place, {}), selectsPart))
                sections.push_back({path + itemPath("inner", place), ScenarioKeys(group.inner[place])});
        }
    }
    for (size_t index = 0; index < m_scenario.faults.size(); ++index) {
        if (selectorsOf("fault", index, {}).contains(selector))
            sections.push_back({itemPath("fault", index), ScenarioKeys(m_scenario.faults[index])});
    }
    return sections;
}

Result<Scenario> ScenarioReader::finish(const QStringList& overrides)
{
    constexpr qsizetype mostComplaints = 20;
    for (const auto& assignment : overrides)
        readOverride(assignment);
    // A value that could not be read would only cause more complaints.
    if (m_complaints.isEmpty()) {
        for (const auto& [path, message] : problemsOf(m_scenario))
            complain(m_places.value(path, m_places.value(path.left(path.lastIndexOf('.') + 1))), message);
    }
    if (m_complaints.isEmpty())
        return m_scenario;
    m_complaints.removeDuplicates();
    return fail(ErrorCode::InvalidInput, m_complaints.mid(0, mostComplaints).join('\n'));
}

void ScenarioReader::complain(const QString& place, const QString& message)
{
    m_complaints << (place.isEmpty() ? message : place + ": " + message);
}

QStringList scenariosIn(const QString& folder)
{
    QStringList names;
    for (const auto& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name))
        names << file.completeBaseName();
    return names;
}

QString tableText(const QString& header, const ScenarioKeys& fields)
{
    QString lines;
    for (const auto& field : fields) {
        if (const auto value = field.spell(); !value.isEmpty())
            lines += field.name + " = " + value + '\n';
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
        ScenarioReader reader;
        reader.readDocument(document);
        return reader.finish(overrides);
    });
}

Result<Scenario> withOverrides(const Scenario& scenario, const QStringList& overrides)
{
    return ScenarioReader(scenario).finish(overrides);
}

QByteArray scenarioText(const Scenario& scenario)
{
    auto copy = scenario;
    auto text = tableText(QStringLiteral("version = %1").arg(format::scenarioVersion), ScenarioKeys(copy));
    for (auto& group : copy.groups) {
        text += tableText("\n[[group]]", ScenarioKeys(group));
        for (auto& use : group.inner)
            text += tableText("\n[[group.inner]]", ScenarioKeys(use));
        text += tableText("\n[group.thresholds]", ScenarioKeys(group.thresholds));
    }
    if (copy.redisson != RedissonSettings())
        text += tableText("\n[redisson]", ScenarioKeys(copy.redisson));
    for (auto& fault : copy.faults)
        text += tableText("\n[[fault]]", ScenarioKeys(fault));
    return (text + tableText("\n[thresholds]", ScenarioKeys(copy.thresholds))).toUtf8();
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
    return ScenarioKeys(copy).find(key).map(&ScenarioKey::typed).value_or(QString());
}

template <ScenarioTable Table>
Result<> setValue(Table& table, const QString& key, const QString& text)
{
    // What a file leaves out has its default, so the table is read again from all of its other keys.
    Table changed;
    if constexpr (std::same_as<Table, Scenario>)
        changed = {
            .groups = table.groups, .faults = table.faults, .thresholds = table.thresholds, .redisson = table.redisson};
    if constexpr (std::same_as<Table, Group>)
        changed = {.inner = table.inner, .thresholds = table.thresholds};
    const ScenarioKeys target(changed);
    for (const auto& field : ScenarioKeys(table)) {
        if (const auto value = field.spell(); field.name != key && !value.isEmpty())
            std::ignore = target.find(field.name)->assign(value);
    }
    return target.find(key)
        .and_then([&](const ScenarioKey& field) { return text.trimmed().isEmpty() ? Result<>() : field.assign(text); })
        .map([&] { table = changed; });
}

template <ScenarioTable Table>
bool keyMatters(const Table& table, const QString& key)
{
    auto copy = table;
    return ScenarioKeys(copy).find(key).map(&ScenarioKey::matters).value_or(false);
}

QList<FormField> fieldsOf(FormSection section)
{
    Scenario scenario;
    Group group;
    LockUse inner;
    Fault fault;
    QList<FormField> fields;
    for (const auto& keys : {ScenarioKeys(scenario), ScenarioKeys(group), ScenarioKeys(inner), ScenarioKeys(fault),
                             ScenarioKeys(scenario.thresholds), ScenarioKeys(scenario.redisson)}) {
        for (const auto& key : keys) {
            if (key.field.section == section)
                fields << key.field;
        }
    }
    std::ranges::sort(fields, {}, &FormField::place);
    return fields;
}

template bool keyMatters(const Group&, const QString&);
template bool keyMatters(const LockUse&, const QString&);
template bool keyMatters(const Fault&, const QString&);
template QString valueOf(const LockUse&, const QString&);
template QString valueOf(const RedissonSettings&, const QString&);
template QString valueOf(const Scenario&, const QString&);
template QString valueOf(const Group&, const QString&);
template QString valueOf(const Fault&, const QString&);
template QString valueOf(const Thresholds&, const QString&);
template Result<> setValue(Scenario&, const QString&, const QString&);
template Result<> setValue(Group&, const QString&, const QString&);
template Result<> setValue(LockUse&, const QString&, const QString&);
template Result<> setValue(RedissonSettings&, const QString&, const QString&);
template Result<> setValue(Fault&, const QString&, const QString&);
template Result<> setValue(Thresholds&, const QString&, const QString&);

} // namespace lockscope::load
