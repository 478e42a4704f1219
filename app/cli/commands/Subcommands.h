#pragma once

#include "cli/commands/Subcommand.h"

namespace lockscope::cli {

std::unique_ptr<Subcommand> makeList(CLI::App& program);
std::unique_ptr<Subcommand> makeShow(CLI::App& program);
std::unique_ptr<Subcommand> makeRelease(CLI::App& program);
std::unique_ptr<Subcommand> makeRules(CLI::App& program);
std::unique_ptr<Subcommand> makeWatch(CLI::App& program);
std::unique_ptr<Subcommand> makeTrace(CLI::App& program);
std::unique_ptr<Subcommand> makeCheck(CLI::App& program);
std::unique_ptr<Subcommand> makeHistory(CLI::App& program);
std::unique_ptr<Subcommand> makeAudit(CLI::App& program);
std::unique_ptr<Subcommand> makeNickname(CLI::App& program);
std::unique_ptr<Subcommand> makeRun(CLI::App& program);
std::unique_ptr<Subcommand> makeLessons(CLI::App& program);
std::unique_ptr<Subcommand> makeMerge(CLI::App& program);
std::unique_ptr<Subcommand> makeCompare(CLI::App& program);
std::unique_ptr<Subcommand> makeReport(CLI::App& program);
std::unique_ptr<Subcommand> makeSandbox(CLI::App& program);
std::unique_ptr<Subcommand> makeExec(CLI::App& program);
std::unique_ptr<Subcommand> makeConnections(CLI::App& program);

/// In the order of the help.
inline std::vector<std::unique_ptr<Subcommand>> addSubcommands(CLI::App& program)
{
    std::vector<std::unique_ptr<Subcommand>> all;
    all.push_back(makeList(program));
    all.push_back(makeShow(program));
    all.push_back(makeRelease(program));
    all.push_back(makeRules(program));
    all.push_back(makeWatch(program));
    all.push_back(makeTrace(program));
    all.push_back(makeCheck(program));
    all.push_back(makeHistory(program));
    all.push_back(makeAudit(program));
    all.push_back(makeNickname(program));
    all.push_back(makeRun(program));
    all.push_back(makeLessons(program));
    all.push_back(makeMerge(program));
    all.push_back(makeCompare(program));
    all.push_back(makeReport(program));
    all.push_back(makeSandbox(program));
    all.push_back(makeExec(program));
    all.push_back(makeConnections(program));
    return all;
}

} // namespace lockscope::cli
