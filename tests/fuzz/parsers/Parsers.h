#pragma once

#include <QMap>

/// Each of these gives any bytes to one parser, and ends the program if the outcome breaks a promise of it.
namespace lockscope::fuzz {

void tryAddress(const QByteArray& input);
void tryDuration(const QByteArray& input);
void tryName(const QByteArray& input);
/// A name, a line break and a glob.
void tryGlob(const QByteArray& input);
/// A hash's fields and values, a line each.
void tryLock(const QByteArray& input);
void tryJava(const QByteArray& input);

void tryYaml(const QByteArray& input);
void tryProperties(const QByteArray& input);
void tryRules(const QByteArray& input);
void tryScenario(const QByteArray& input);
/// What follows `--set` or `--sweep`, a line each.
void trySettings(const QByteArray& input);
void tryResult(const QByteArray& input);
void tryMonitorLog(const QByteArray& input);
void tryThreadDump(const QByteArray& input);
/// A lock, or events, of a recording's frame.
void tryRecord(const QByteArray& input);

/// By the name of their folder in the corpus.
inline const QMap<QString, void (*)(const QByteArray&)> parsers{
    {"address", tryAddress},    {"duration", tryDuration}, {"name", tryName},         {"glob", tryGlob},
    {"lock", tryLock},          {"java", tryJava},         {"yaml", tryYaml},         {"properties", tryProperties},
    {"rules", tryRules},        {"scenario", tryScenario}, {"settings", trySettings}, {"result", tryResult},
    {"monitor", tryMonitorLog}, {"dump", tryThreadDump},   {"record", tryRecord}};

} // namespace lockscope::fuzz
