// Prints the definitions that the parser of Scala 2's compiler finds, for benchmarks.definitions.
// Left out are those inside functions, values and anonymous classes, and those that the parser makes up.

import scala.io.Source
import scala.reflect.internal.util.BatchSourceFile
import scala.tools.nsc.{Global, Settings}

object ScalaDefinitions {
  def main(arguments: Array[String]): Unit = {
    val settings = new Settings
    settings.usejavacp.value = true
    val global = new Global(settings)
    import global._
    new Run

    for (path <- Source.stdin.getLines) {
      def show(tree: MemberDef, name: String, kind: String): Unit =
        println(Seq(path, tree.pos.line, name, kind).mkString("\t"))

      def visit(tree: Tree): Unit = tree match {
        case each: PackageDef => each.stats.foreach(visit)
        case each: ImplDef =>
          if (each.name != nme.PACKAGE) show(each, each.name.decoded, "class")
          val primary = treeInfo.firstConstructor(each.impl.body)
          each.impl.body.filter(_ ne primary).foreach(visit)
        case each: DefDef => show(each, if (each.name == nme.CONSTRUCTOR) "this" else each.name.decoded, "function")
        case each: TypeDef => show(each, each.name.decoded, "type")
        // A parameter with no `val` or `var` is private to the instance, and no member.
        case each: ValDef if !each.mods.isSynthetic && !(each.mods.isParamAccessor && each.mods.isPrivateLocal) =>
          show(each, each.name.decoded, "variable")
        case _ =>
      }

      val text = Source.fromFile(path, "UTF-8").mkString
      visit(newUnitParser(new CompilationUnit(new BatchSourceFile(path, text))).parse())
    }
  }
}
