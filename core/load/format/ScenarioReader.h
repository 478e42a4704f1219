#pragma once

#include "lockscope/load/format/Fields.h"

#include <QHash>

namespace lockscope::load::format {

/// Builds a scenario from a file and overrides. It remembers where each value came from, so that every complaint can
/// name its place, and gathers them all.
class ScenarioReader {
public:
    void readDocument(const toml::table& document);
    /// `KEY=VALUE`
    void readOverride(const QString& assignment);

    [[nodiscard]] Result<Scenario> finish();

private:
    /// A table, and what the paths of its values start with.
    struct Section {
        QString path;
        Fields fields;
    };

    template <typename T>
    void readList(const toml::table& document, const char* key, std::vector<T>& list, const QStringList& required);
    void readTable(const toml::table& table, const Section& section, const QStringList& required);
    [[nodiscard]] std::vector<Section> sectionsFor(const QString& selector, const QString& key);
    void complain(const QString& place, const QString& message);

    Scenario m_scenario;
    QHash<QString, QString> m_places;
    QStringList m_complaints;
};

} // namespace lockscope::load::format
