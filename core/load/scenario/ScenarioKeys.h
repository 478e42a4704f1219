#pragma once

#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/load/scenario/Values.h"

#include <functional>

namespace lockscope::load::format {

inline constexpr int scenarioVersion = 1;

/// A key of the scenario file, bound to the member that holds its value. The reader, the writer, `--set`, validation
/// and the form all use these, so a key is listed once.
struct ScenarioKey {
    QString name;
    std::function<Result<>(const toml::node&)> read;
    std::function<QString()> spell;
    /// These two describe the table as it was when the key was bound. Rules that span keys are in ScenarioRules.
    QStringList problems;
    bool matters = true;
    FormField field;

    /// Reads what someone typed outside a file, where text needs no quotes.
    [[nodiscard]] Result<> assign(const QString& typed) const;
    /// The reverse of assign().
    [[nodiscard]] QString typed() const;
};

/// The keys of one table, in the order in which they are written. They refer to what they were made from.
class ScenarioKeys : public std::vector<ScenarioKey> {
public:
    explicit ScenarioKeys(Scenario& scenario);
    explicit ScenarioKeys(Group& group);
    /// Of an inner lock.
    explicit ScenarioKeys(LockUse& use);
    explicit ScenarioKeys(RedissonSettings& settings);
    explicit ScenarioKeys(Fault& fault);
    explicit ScenarioKeys(Thresholds& thresholds);

    /// The error lists the keys that there are.
    [[nodiscard]] Result<ScenarioKey> find(const QString& name) const;
};

[[nodiscard]] QString boundText(double number);
[[nodiscard]] QString boundText(Duration duration);

[[nodiscard]] QString rangeMessage(const QString& key, auto low, auto high)
{
    return Tr::tr("“%1” must be from %2 to %3.").arg(key, boundText(low), boundText(high));
}

} // namespace lockscope::load::format
