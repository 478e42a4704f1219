#include "lockscope/load/scenario/ScenarioReader.h"

#include "lockscope/load/scenario/ScenarioRules.h"

#include <QRegularExpression>

namespace lockscope::load::format {

namespace {

QString lineOf(const toml::node& node)
{
    return Tr::tr("line %1").arg(node.source().begin.line);
}

} // namespace

void ScenarioReader::readDocument(const toml::table& document)
{
    if (const auto* version = document.get("version");
        version != nullptr && version->value_exact<int64_t>() != scenarioVersion) {
        complain(lineOf(*version), Tr::tr("This lockscope reads scenarios of version %1 only.").arg(scenarioVersion));
        return;
    }

    readTable(document, {{}, ScenarioFields(m_scenario)}, {"duration"});
    readList(document, "group", m_scenario.groups, {"lock"});
    readList(document, "fault", m_scenario.faults, {"kind"});
    for (size_t index = 0; index < m_scenario.faults.size(); ++index) {
        if (const auto path = itemPath("fault", index);
            !m_places.contains(path + "at") && !m_places.contains(path + "after"))
            complain(m_places[path], Tr::tr("“at” is missing. Give it, or “after” with a step."));
    }
    const auto* thresholds = document.get("thresholds");
    if (thresholds && thresholds->is_table())
        readTable(*thresholds->as_table(), {"thresholds.", ScenarioFields(m_scenario.thresholds)}, {});
    else if (thresholds)
        complain(lineOf(*thresholds), Tr::tr("Write the thresholds under a line [thresholds]."));
}

template <typename T>
void ScenarioReader::readList(const toml::table& document, const char* key, std::vector<T>& list,
                              const QStringList& required)
{
    const auto* node = document.get(key);
    if (!node)
        return;
    if (!node->is_array_of_tables()) {
        complain(lineOf(*node), Tr::tr("Start each %1 with a line [[%1]].").arg(key));
        return;
    }
    for (const auto& item : *node->as_array()) {
        const auto path = itemPath(key, list.size());
        readTable(*item.as_table(), {path, ScenarioFields(list.emplace_back())}, required);
    }
}

void ScenarioReader::readTable(const toml::table& table, const Section& section, const QStringList& required)
{
    static const QStringList readElsewhere{"version", "group", "fault", "thresholds"};
    m_places[section.path] = lineOf(table);
    for (const auto& [name, node] : table) {
        const auto key = QString::fromUtf8(name.data(), static_cast<qsizetype>(name.length()));
        if (section.path.isEmpty() && readElsewhere.contains(key))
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
        const auto taken =
            fields.find(key).and_then([&](const ScenarioField& f) { return f.assign(match.captured(3)); });
        if (!taken)
            complain(place, taken.error().message);
    }
}

std::vector<ScenarioReader::Section> ScenarioReader::sectionsFor(const QString& selector, const QString& key)
{
    if (ScenarioFields top(m_scenario); selector.isEmpty() && top.find(key))
        return {{{}, top}};
    if (ScenarioFields limits(m_scenario.thresholds);
        selector == "thresholds" || (selector.isEmpty() && limits.find(key)))
        return {{"thresholds.", limits}};

    std::vector<Section> sections;
    const auto offer = [&](const char* list, size_t index, auto& item, const QString& name) {
        const auto path = itemPath(list, index);
        const QString dotted = list + QStringLiteral(".");
        if (QStringList{list, path.chopped(1), dotted + QString::number(index), dotted + name}.contains(selector)
            || (selector.isEmpty() && dotted == "group."))
            sections.push_back({path, ScenarioFields(item)});
    };
    for (size_t index = 0; auto& group : m_scenario.groups)
        offer("group", index++, group, group.name);
    for (size_t index = 0; auto& fault : m_scenario.faults)
        offer("fault", index++, fault, {});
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

} // namespace lockscope::load::format
