#pragma once

#include "lockscope/load/scenario/Values.h"

#include <functional>

namespace lockscope::load::format {

inline constexpr int scenarioVersion = 1;

/// A key of the file, bound to the member that holds its value. The reader, the writer, `--set` and the form all go
/// through these, so a key is listed once.
struct ScenarioField {
    QString key;
    std::function<Result<>(const toml::node&)> read;
    std::function<QString()> spell;

    /// Reads what someone typed outside a file, where text needs no quotes.
    [[nodiscard]] Result<> assign(const QString& typed) const;
    /// The reverse of assign().
    [[nodiscard]] QString typed() const;
};

/// The fields of one table. They refer to what they were made from.
class ScenarioFields : public std::vector<ScenarioField> {
public:
    explicit ScenarioFields(Scenario& scenario);
    explicit ScenarioFields(Group& group);
    explicit ScenarioFields(Fault& fault);
    explicit ScenarioFields(Thresholds& thresholds);

    /// The error lists the keys that there are.
    [[nodiscard]] Result<ScenarioField> find(const QString& key) const;

private:
    template <typename T>
    void add(const char* key, T&& value);
};

} // namespace lockscope::load::format
