#include "vm/launcher/command_line.h"

#include <doctest/doctest.h>

#include "vm/core/flags.h"
#include "vm/launcher/compare.h"
#include "vm/launcher/help.h"
#include "vm/launcher/options.h"
#include "vm/launcher/quoting.h"
#include "vm/launcher/text.h"

namespace tazza::launcher {
namespace {

using Properties = std::vector<std::pair<std::string, std::string>>;

Command parse(const Words& words) { return parseCommandLine(words, {}); }

// The first lines of the message, as long as `expected`.
void checkRefusal(const Words& words, std::string_view expected,
                  const std::vector<OptionVariable>& variables = {}) {
  std::string message = "(accepted)";
  try {
    parseCommandLine(words, variables);
  } catch (const LaunchError& error) {
    message = error.what();
  }
  CHECK(message.substr(0, expected.size()) == std::string(expected));
}

TEST_CASE("launcher: what follows the main class belongs to the program") {
  const Command command = parse({"-cp", "a:b", "-Xint", "Main", "-Xmx1g", "--help", "@none", ""});
  CHECK(command.action == Action::Run);
  CHECK(command.classPath == "a:b");
  CHECK_FALSE(command.flags.UseCompiler);
  CHECK(command.flags.MaxHeapSize == 0);
  CHECK(command.operands == Words{"Main", "-Xmx1g", "--help", "@none", ""});
}

TEST_CASE("launcher: each spelling of the class path, and the last one wins") {
  CHECK(parse({"-classpath", "a"}).classPath == "a");
  CHECK(parse({"--class-path", "a"}).classPath == "a");
  CHECK(parse({"-cp", "a", "--class-path=b"}).classPath == "b");
  CHECK(parse({"-cp", "a", "-Djava.class.path=b"}).classPath == "b");
  CHECK(parse({"-cp", "", "Main"}).classPath == "");
  CHECK(parse({"--class-path", "", "Main"}).classPath == "");
  CHECK_FALSE(parse({"Main"}).classPath);
}

TEST_CASE("launcher: jars and modules") {
  const Command jar = parse({"-jar", "-Xint", "a.jar", "-x"});
  CHECK(jar.kind == jdk::MainKind::Jar);
  CHECK(jar.operands == Words{"a.jar", "-x"});
  for (const Words& words : {Words{"-m", "a/B", "-x"}, Words{"--module=a/B", "-x"}}) {
    CHECK(parse(words).kind == jdk::MainKind::Module);
    CHECK(parse(words).operands == Words{"a/B", "-x"});
  }
}

TEST_CASE("launcher: properties and module options") {
  const Command command = parse({"-Da=b=c", "-Dempty", "--add-opens", "m/p=ALL-UNNAMED", "-p",
                                 "mods", "--add-opens=n/q=m", "-cp", "x", "Main"});
  CHECK(command.boot.properties == Properties{{"a", "b=c"},
                                              {"empty", ""},
                                              {"jdk.module.addopens.0", "m/p=ALL-UNNAMED"},
                                              {"jdk.module.path", "mods"},
                                              {"jdk.module.addopens.1", "n/q=m"}});
  CHECK(command.boot.vmArguments == Words{"-Da=b=c", "-Dempty", "--add-opens=m/p=ALL-UNNAMED",
                                          "--module-path=mods", "--add-opens=n/q=m"});
}

TEST_CASE("launcher: sizes, flags and assertions") {
  const Command command = parse({"-Xmx2G", "-Xms64m", "-Xmn4096k", "-Xss2m", "-XX:-UseCHA",
                                 "-XX:MaxInlineLevel=0x10", "-ea", "-da:p...", "-esa"});
  CHECK(command.flags.MaxHeapSize == int64_t{2} << 30);
  CHECK(command.flags.InitialHeapSize == 64 << 20);
  CHECK(command.flags.MaxNewSize == 4 << 20);
  CHECK(command.flags.ThreadStackSize == 2048);
  CHECK_FALSE(command.flags.UseCHA);
  CHECK(command.flags.MaxInlineLevel == 16);
  CHECK(command.boot.assertions ==
        std::vector<std::pair<std::string, bool>>{{"", true}, {"p...", false}});
  CHECK(command.boot.systemAssertions);

  const Flags eager = parse({"-Xcomp"}).flags;
  CHECK(eager.CompileThreshold == 0);
  CHECK_FALSE(eager.BackgroundCompilation);
}

TEST_CASE("launcher: numbers") {
  CHECK(parseNumber("3t") == int64_t{3} << 40);
  CHECK(parseNumber("-1") == -1);
  for (const char* bad :
       {"", "k", "1kb", "1.5g", "1x", " 1", "9999999999999t", "0x", "99999999999999999999"}) {
    CHECK_MESSAGE(!parseNumber(bad), bad);
  }
}

TEST_CASE("launcher: a refusal has HotSpot's words and then the nearest valid option") {
  checkRefusal({"-XX:MaxInlineLevl=3"},
               "Unrecognized VM option 'MaxInlineLevl=3'\nDid you mean 'MaxInlineLevel=<value>'?\n"
               "Error: Could not create the Java Virtual Machine.\n"
               "Error: A fatal exception has occurred. Program will exit.");
  checkRefusal({"-XX:+Bogus"}, "Unrecognized VM option 'Bogus'\nThe nearest valid one is");
  checkRefusal({"-XX:+printinlining"},
               "Unrecognized VM option 'printinlining'\nDid you mean '(+/-)PrintInlining'?");
  checkRefusal({"-xmx512m"}, "Unrecognized option: -xmx512m\nDid you mean '-Xmx<size>'?");
  checkRefusal({"--compar"}, "Unrecognized option: --compar\nDid you mean '--compare'?");
  checkRefusal({"--Xint"}, "Unrecognized option: --Xint\nDid you mean '-Xint'?");
  checkRefusal({"--compare=1"}, "Unrecognized option: --compare=1\nDid you mean '--compare'?");
  for (const std::string odd : {"-", "--", "---", "--=x", "--nothing=", "--*"}) {
    checkRefusal({odd, "Main"}, "Unrecognized option: " + odd + "\n");
  }
}

TEST_CASE("launcher: malformed values") {
  checkRefusal({"-XX:MaxInlineLevel=abc"}, "Improperly specified VM option 'MaxInlineLevel=abc'");
  checkRefusal({"-XX:TypeProfileWidth=9"},
               "intx TypeProfileWidth=9 is outside the allowed range [ 0 ... 8 ]\n"
               "Improperly specified VM option 'TypeProfileWidth=9'");
  checkRefusal({"-XX:+MaxInlineLevel"}, "Unexpected +/- setting in VM option 'MaxInlineLevel'");
  checkRefusal({"-XX:Inline"}, "Missing +/- setting for VM option 'Inline'");
  checkRefusal({"-XX:+Inline=1"}, "Improperly specified VM option 'Inline=1'");
  checkRefusal({"-Xmxfoo"}, "Invalid maximum heap size: -Xmxfoo");
  checkRefusal({"-Xmx0"}, "Invalid maximum heap size: -Xmx0");
  checkRefusal({"-Xss1k"}, "The Java thread stack size specified is too small");
  checkRefusal({"-Xss2g"}, "Invalid thread stack size: -Xss2g");
  checkRefusal({"-Xms2g", "-Xmx1g"}, "Error occurred during initialization of VM\nInitial heap");
  checkRefusal({"-cp"}, "Error: -cp requires class path specification");
  checkRefusal({"--class-path"}, "Error: --class-path requires class path specification");
  checkRefusal({"--add-opens="}, "Error: --add-opens requires modules to be specified");
  checkRefusal({"--add-opens", "-Xint"}, "Error: --add-opens requires modules to be specified");
  checkRefusal({"-javaagent:a.jar"}, "Error: tazza does not support Java agents");
}

TEST_CASE("launcher: tuning flags are ignored, and unknown ones only on request") {
  CHECK(parse({"-server", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "-Xshare:auto", "Main"})
            .operands == Words{"Main"});
  CHECK(parse({"-XX:+Bogus", "-Xbogus", "-XX:+IgnoreUnrecognizedVMOptions", "Main"}).operands ==
        Words{"Main"});
  checkRefusal({"-XX:MaxRAM=1g"}, "Unrecognized VM option");
}

TEST_CASE("launcher: options from the environment") {
  const Command command =
      parseCommandLine({"-Dk=line", "Main"}, {{"JAVA_TOOL_OPTIONS", "-Dk=tool"},
                                              {"JDK_JAVA_OPTIONS", " '-Dk=a b' "},
                                              {"_JAVA_OPTIONS", "-Dk=last", true}});
  CHECK(command.boot.properties ==
        Properties{{"k", "tool"}, {"k", "a b"}, {"k", "line"}, {"k", "last"}});
  CHECK(command.options == Words{"-Dk=line"});
  checkRefusal({}, "Error: Option -jar is not allowed in environment variable V", {{"V", "-jar"}});
  checkRefusal({}, "Error: Option --compare is not allowed", {{"V", "--compare"}});
  checkRefusal({"--compare"}, "Error: Option --compare is not allowed", {{"V", "--compare", true}});
  checkRefusal({}, "Error: Cannot specify main class in environment variable V", {{"V", "Main"}});
  checkRefusal({}, "Error: Unmatched quote in environment variable V", {{"V", "-Da='b"}});
}

TEST_CASE("launcher: the syntax of argument files") {
  CHECK(splitArgumentFile("a  b\r\n\tc # d\n#e\nf") == Words{"a", "b", "c", "f"});
  CHECK(splitArgumentFile(R"(-Da="b c"'#' "" x\y)") == Words{"-Da=b c#", "", "x\\y"});
  CHECK(splitArgumentFile(R"("a\tb\\c\"d" "it's")") == Words{"a\tb\\c\"d", "it's"});
  CHECK(splitArgumentFile("\"a:\\\r\n    b\" \"open\nnext") == Words{"a:b", "open", "next"});
  CHECK(splitVariable(R"(a#b "c\d")") == Words{"a#b", "c\\d"});
}

TEST_CASE("launcher: the old spellings of sizes") {
  const Command command = parse({"-mx16m", "-ms8m", "-ss2m"});
  CHECK(command.flags.MaxHeapSize == 16 << 20);
  CHECK(command.flags.InitialHeapSize == 8 << 20);
  CHECK(command.flags.ThreadStackSize == 2048);
}

TEST_CASE("launcher: compile commands") {
  const Command command =
      parse({"-XX:CompileCommand=DontInline java.lang.String::length", "-XX:CompileCommand=quiet",
             "-XX:CompileCommand=exclude,A,m,(I)V,false", "-XX:CompileOnly=A::a,B::b"});
  CHECK(command.echo ==
        "CompileCommand: dontinline java/lang/String.length bool dontinline = true\n");
  REQUIRE(command.compileOrders.size() == 4);
  CHECK(command.compileOrders[1].command == CompileCommand::Exclude);
  CHECK(command.compileOrders[1].pattern.descriptor == "(I)V");
  CHECK_FALSE(command.compileOrders[1].enabled);
  CHECK(command.compileOrders[3].pattern.className == "B");

  const auto halves = parse({"-XX:CompileOnly=p/A,::m,.n"}).compileOrders;
  REQUIRE(halves.size() == 3);
  CHECK(halves[0].pattern.matches("p/A", "any", "()V"));
  CHECK(halves[1].pattern.matches("Any", "m", "()V"));
  CHECK(halves[2].pattern.matches("Any", "n", "()V"));

  const std::string preamble = "CompileCommand: An error occurred during parsing\nError: ";
  checkRefusal({"-XX:CompileCommand=exclud,A::m"},
               preamble + "Unrecognized option 'exclud'\nDid you mean 'exclude'?");
  checkRefusal({"-XX:CompileCommand=exclude,A"},
               preamble + "Could not parse method pattern\nLine: 'exclude,A'");
  checkRefusal({"-XX:CompileCommand=exclude"}, preamble + "Could not parse method pattern");
  checkRefusal({"-XX:CompileCommand=quiet exclude,A::m"}, preamble + "quiet takes no pattern");
}

TEST_CASE("launcher: the help names every option and flag") {
  const std::string help = helpText();
  for (const Spelling& spelling : allSpellings()) {
    CHECK_MESSAGE(help.contains(spelling.text), std::string(spelling.text));
  }
  CHECK(help.contains("-XX:MaxInlineLevel=15"));
  CHECK(help.contains("-XX:-PrintInlining"));
}

TEST_CASE("launcher: comparing two runs") {
  const auto difference = [](const char* first, const char* second, int secondStatus = 0) {
    return firstDifference({0, first, "", {}}, {secondStatus, second, "", {}}, "<log>",
                           "interpreted", "compiled");
  };
  CHECK(difference("ab\nc\n", "a<log>x\nb\n<log>y\nc\n").empty());
  CHECK(difference("a\nb\n", "a\nc\n") ==
        "The outputs differ, first at line 2:\n  interpreted: b\n  compiled:    c\n");
  CHECK(
      difference("a\nb\n", "a\n") ==
      "The outputs differ, first at line 2:\n  interpreted: b\n  compiled:    (no more output)\n");
  CHECK(difference("a", "a", 3) == "The exit codes differ: 0 interpreted, 3 compiled.\n");
}

}  // namespace
}  // namespace tazza::launcher
