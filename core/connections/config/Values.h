#pragma once

#include "lockscope/connections/ConfigFile.h"
#include "lockscope/connections/config/Settings.h"

namespace lockscope::connections::config {

/// Reads typed values, with their placeholders filled in. It keeps the first error and goes on with empty values, so
/// that a reader checks once, at its end. A key that is absent is like one that is empty.
class Values {
public:
    /// `${NAME:-1}` has the default `-1` in Spring and Quarkus, and `1` in a shell and in Redisson's own files.
    /// Micronaut wants a default that has a colon in backticks.
    enum class Dialect { Spring, Shell, Micronaut };

    /// Placeholders are looked up in `variables`. Both must outlive this.
    Values(const Settings& settings, Dialect dialect, const Settings& variables);
    explicit Values(const Settings& settings, Dialect dialect = Dialect::Spring);

    [[nodiscard]] QString text(const QString& key);
    [[nodiscard]] QStringList list(const QString& key);
    [[nodiscard]] std::optional<int> number(const QString& key, int least, int most);
    [[nodiscard]] bool flag(const QString& key, bool otherwise = false);
    /// URLs or `host:port`, as one server that has them all as its seeds.
    [[nodiscard]] redis::Server addresses(const QString& key);
    /// Not trimmed. What keeps it from being known goes to `problem`, since the user can still type it.
    [[nodiscard]] QByteArray password(const QString& key, std::optional<Error>& problem);

    void refuse(const QString& key, const QString& cause);
    [[nodiscard]] const std::optional<Error>& error() const { return m_error; }
    /// Adds the variables and the defaults that were used.
    void addSourcesTo(Sources& sources) const;
    /// The first error, or else `imported` with its sources.
    [[nodiscard]] Result<std::optional<Imported>> finish(Imported imported) const;

private:
    Result<QString> resolved(const QString& key);
    Result<QString> valueOf(const Setting& setting, int depth);
    Result<QString> expand(const QString& text, int depth);
    Result<QString> fillIn(const QString& placeholder, int depth);

    const Settings& m_settings;
    Dialect m_dialect;
    const Settings& m_variables;
    qsizetype m_budget = qsizetype{4} << 20;
    std::optional<Error> m_error;
    Sources m_sources;
};

} // namespace lockscope::connections::config
