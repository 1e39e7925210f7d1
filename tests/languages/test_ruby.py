import pytest

GEM = dict.fromkeys(["lib/shop/cart.rb", "lib/shop/json.rb", "tax/lib/tax.rb", "spec/helper.rb"], "\n")


@pytest.mark.parametrize(
    ("code", "file"),
    [
        ("require 'shop/cart'", "lib/shop/cart.rb"),
        ('require_relative("../lib/shop/cart.rb")\r\n', "lib/shop/cart.rb"),
        ("module Shop\n  autoload :Cart, 'shop/cart'\nend", "lib/shop/cart.rb"),
        ("require File.expand_path('../helper', __FILE__)", "spec/helper.rb"),
        ('require "#{__dir__}/helper"', "spec/helper.rb"),
        ("QUOTE = /'/\nrequire 'tax'", "tax/lib/tax.rb"),
        ("x = <<~CODE\n  require 'tax'\nCODE\nrequire 'helper'", "spec/helper.rb"),
        ("require 'json'", None),
        ("# require 'tax'\n=begin\nrequire 'tax'\n=end\n__END__\nrequire 'tax'", None),
    ],
)
def test_a_require_finds_its_file(imports, code, file):
    assert imports(GEM | {"spec/cart_spec.rb": code}).get("spec/cart_spec.rb") == (file and {file})


MODELS = {
    "app/models/user.rb": "class User\n  include APIKeys\nend\n",
    "app/models/concerns/api_keys.rb": "module APIKeys\nend\n",
    "app/models/admin/user.rb": "module Admin\n  class User < ::User\n  end\nend\n",
    "app/jobs/admin/audit_job.rb": "module Admin\n  class AuditJob\n    User::ROLES\n  end\nend\n",
}


def test_rails_finds_a_constant_by_its_name(imports):
    assert imports(MODELS | {"config/application.rb": "\n"}) == {
        "app/models/user.rb": {"app/models/concerns/api_keys.rb"},
        "app/models/admin/user.rb": {"app/models/user.rb"},
        "app/jobs/admin/audit_job.rb": {"app/models/admin/user.rb"},
    }


def test_nothing_is_autoloaded_without_rails(imports):
    assert imports(MODELS) == {}


def test_a_deleted_relative_target_blocks(blocked):
    base = GEM | {"lib/shop.rb": "# Shop\nrequire_relative 'shop/cart' # first\n"}
    assert blocked(base, {"lib/shop/cart.rb": None}) == {("lib/shop.rb", 2)}


def test_an_invented_relative_target_blocks(blocked):
    assert ("lib/shop.rb", 1) in blocked(GEM, {"lib/shop.rb": "require_relative 'shop/till'\n"})


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("require 'shop/cart'", {}),
        ("begin\nrequire_relative 'shop/cart'\nrescue LoadError\nend", {}),
        ("require_relative 'shop/cart' if ENV.key?('CART')", {}),
        ("require_relative 'shop/cart'", {"lib/shop/cart.y": "class Cart\n"}),
        ("require_relative 'shop/cart'", {"ext/shop/cart.c": "int x;\n"}),
    ],
)
def test_a_feature_that_may_be_found_or_spared_does_not_block(blocked, code, change):
    assert not blocked(GEM | {"lib/shop.rb": code}, {"lib/shop/cart.rb": None} | change)
