#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

/// Reads and validates TOML. An error has a line of text for each problem, which names the line of the file.
/// Each override is `KEY=VALUE`: `duration=5s`, `hold=2ms` for every group, `group.0.hold=2ms` for one,
/// `group.0.inner.1.hold=2ms`, `group.0.thresholds.max_errors=1%`, `redisson.timeout=1s`.
[[nodiscard]] Result<Scenario> parseScenario(const QByteArray& text, const QStringList& overrides = {});

/// The scenario with those overrides, validated. An error names the override that caused it.
[[nodiscard]] Result<Scenario> withOverrides(const Scenario& scenario, const QStringList& overrides);

/// TOML that parseScenario() reads back as the same scenario.
[[nodiscard]] QByteArray scenarioText(const Scenario& scenario);

/// The lessons' scenarios are built in too, and are not listed.
[[nodiscard]] QStringList builtInScenarioNames();
inline constexpr QLatin1StringView defaultScenarioName{"multilock"};
/// The sandbox's population. It is built in, but is not listed, since it is no load test.
inline constexpr QLatin1StringView samplesScenarioName{"samples"};

/// Reads a file, or else the built-in scenario of that name.
[[nodiscard]] Result<Scenario> openScenario(const QString& pathOrName, const QStringList& overrides = {});
[[nodiscard]] Result<Scenario> builtInScenario(const QString& name, const QStringList& overrides = {});

/// Replaces the file whole, or not at all. An invalid scenario is refused.
[[nodiscard]] Result<> saveScenario(const Scenario& scenario, const QString& path);

/// One table of a scenario file.
template <typename T>
concept ScenarioTable = std::same_as<T, Scenario> || std::same_as<T, Group> || std::same_as<T, Fault>
                     || std::same_as<T, Thresholds> || std::same_as<T, LockUse> || std::same_as<T, RedissonSettings>;

/// For form fields: a value by its key in the file, as one would type it after `--set KEY=`, such as `10ms`,
/// `own` or `{ exponential = "5ms" }`. A value that is left out is empty, and empty text restores the default.
template <ScenarioTable Table>
[[nodiscard]] QString valueOf(const Table& table, const QString& key);
/// Changes nothing after an error. It checks the value's form; problemsOf() checks its sense.
template <ScenarioTable Table>
[[nodiscard]] Result<> setValue(Table& table, const QString& key, const QString& text);

/// Whether a key has any effect, given the table's other values.
template <ScenarioTable Table>
[[nodiscard]] bool keyMatters(const Table& table, const QString& key);

enum class FormSection { Run, AdvancedRun, Group, AdvancedGroup, Inner, Fault, Thresholds, SelfStop, Redisson };

struct FormChoice {
    /// As in the file.
    QString text;
    QString label;
};

/// One of the ways to write a value that has parameters, such as a uniform distribution.
struct FormShape {
    QString label;
    /// As valueOf() gives it, with `%1` and `%2` for the parameters.
    QString pattern;
    QStringList parameters;
    QStringList examples;
};

/// The input for one key in the scenario form.
struct FormField {
    QString key;
    FormSection section = FormSection::Run;
    /// Its order within the section.
    int place = 0;
    QString label;
    /// In sixths of the form's width.
    int span = 2;
    QString help;
    /// What leaving it empty means.
    QString placeholder;
    /// Without any, the value is typed.
    QList<FormChoice> choices;
    /// Or else one of these is chosen, and its parameters are typed.
    QList<FormShape> shapes;
};

/// In the order in which they are shown.
[[nodiscard]] QList<FormField> fieldsOf(FormSection section);

} // namespace lockscope::load
