#pragma once

#include "lockscope/load/scenario/ScenarioFields.h"

#include <QHash>

namespace lockscope::load::format {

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
    struct Section {
        QString path;
        ScenarioFields fields;
    };

    template <typename T>
    void readList(const toml::table& document, const char* key, std::vector<T>& list, const QStringList& required);
    void readTable(const toml::table& table, const Section& section, const QStringList& required);
    void readOverride(const QString& assignment);
    [[nodiscard]] std::vector<Section> sectionsFor(const QString& selector, const QString& key);
    void complain(const QString& place, const QString& message);

    Scenario m_scenario;
    QHash<QString, QString> m_places;
    QStringList m_complaints;
};

} // namespace lockscope::load::format
