#include "credence/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "io/helpers.hpp"

namespace credence::testing {
namespace {

namespace fs = std::filesystem;
using Files = InFolder;
using namespace std::string_literals;

TEST_F(Files, AnUncommittedFileChangesNothing) {
  write_file(folder / "a", "old");
  OutputFile(folder / "a").write("new");
  EXPECT_EQ(read_file(folder / "a"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
  fs::create_symlink("a", folder / "link");
  write_file(folder / "link", "old");
  fs::permissions(folder / "a", fs::perms{0640});
  OutputFile output(folder / "link");
  output.stream() << 4 << '2';
  output.commit();
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "a"), "42");
  EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms{0640});
}

TEST_F(Files, AnOpenDescriptorIsWrittenToNotReplaced) {
  write_file(folder / "log", "one ");
  const int descriptor = open((folder / "log").c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(descriptor), "two");
  close(descriptor);
  EXPECT_EQ(read_file(folder / "log"), "one two");
}

TEST_F(Files, APipeStaysAPipe) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file(folder / "pipe", "abc");
  std::string got(3, ' ');
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  close(reader);
  EXPECT_EQ(got, "abc");
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST_F(Files, GzipIsLimitedByItsContent) {
  const std::string text(1'000'000, 'x');
  write_file(folder / "a.gz", text);
  EXPECT_LT(fs::file_size(folder / "a.gz"), 5000);
  EXPECT_EQ(read_file(folder / "a.gz", text.size()), text);
  EXPECT_THAT(input_error([&] { read_file(folder / "a.gz", 999'999); }), HasSubstr("limit of 999999 bytes"));
  fs::resize_file(folder / "a.gz", fs::file_size(folder / "a.gz") - 4);
  EXPECT_THAT(input_error([&] { read_file(folder / "a.gz"); }), HasSubstr("cut short"));
}

TEST_F(Files, FailuresNameTheFileAndTheCause) {
  EXPECT_THAT(input_error([&] { read_file(folder / "absent"); }), HasSubstr("absent: cannot read the file: No such"));
  EXPECT_THAT(input_error([&] { read_file(folder); }), HasSubstr("Is a directory"));
  EXPECT_THAT(input_error([&] { write_file(folder / "no/a", ""); }), HasSubstr("no/a: cannot write the file: No such"));
  EXPECT_THAT(input_error([&] { write_file(folder, ""); }), HasSubstr("Is a directory"));
}

TEST(Text, BecomesUtf8) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFé€"), "é€");
  EXPECT_EQ(decode_text("\xE9 \x80\x9F"), "é €Ÿ");
  EXPECT_EQ(decode_text("\xFF\xFE\xE9\0\xAC\x20"s), "é€");
  EXPECT_EQ(decode_text("\xFE\xFF\0\xE9\x20\xAC"s), "é€");
}

}  // namespace
}  // namespace credence::testing
