#pragma once

#include "lockscope/base/Result.h"

#include <QMap>

namespace lockscope::connections::config {

struct Setting {
    /// As written, for messages.
    QString key;
    /// A list's items are joined with commas, which Spring takes to mean the same.
    QString value;
    int line = 0;
    /// Why the value must not be used. That matters only if it is asked for.
    QString flaw;
    /// Its YAML tag, with which Redisson names a Java class.
    QString tag;

    [[nodiscard]] tl::unexpected<Error> refuse(const QString& cause) const;
};

/// One document as dotted keys. Letter case, dashes and underscores in a key do not count, as in Spring.
class Settings {
public:
    void set(const Setting& setting);
    /// Takes over all of another document's settings.
    void overlay(const Settings& other) { m_settings.insert(other.m_settings); }

    [[nodiscard]] const Setting* find(const QString& key) const;
    /// Whether there is this key, or any below it.
    [[nodiscard]] bool hasSection(const QString& key) const;

private:
    QMap<QString, Setting> m_settings;
};

[[nodiscard]] tl::unexpected<Error> badLine(int line, const QString& cause);

/// The documents of a text, each within bounds however its aliases expand.
[[nodiscard]] Result<QList<Settings>> parseYaml(QString text);
[[nodiscard]] Result<QList<Settings>> parseProperties(const QString& text);
/// Whatever does not end in `.properties` is YAML.
[[nodiscard]] Result<QList<Settings>> readDocuments(const QString& path);

inline constexpr int mostDocuments = 200;

} // namespace lockscope::connections::config
