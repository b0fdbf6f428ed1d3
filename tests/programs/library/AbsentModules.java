import java.awt.datatransfer.DataFlavor;
import java.awt.event.ActionListener;
import java.rmi.Remote;
import java.rmi.RemoteException;
import javax.swing.tree.MutableTreeNode;
import javax.swing.tree.TreeNode;

/** A class may implement the interfaces and throw the exceptions of a module that the library lacks. */
public class AbsentModules implements Remote {
    interface Node extends MutableTreeNode {}

    static void call() throws RemoteException {
        throw new RemoteException("far away", new IllegalStateException("down"));
    }

    public static void main(String[] args) throws Exception {
        Object service = new AbsentModules();
        ActionListener listener = event -> System.out.println("heard " + event);
        listener.actionPerformed(null);
        Attempts.print(service instanceof Remote, service instanceof TreeNode, TreeNode.class.isAssignableFrom(Node.class));
        Attempts.print(Remote.class.getModule().getName(), Remote.class.getModule().isExported("java.rmi"));
        Attempts.print(java.awt.Image.class, new DataFlavor("text/plain; charset=utf-8").getMimeType());
        Attempts.show("call", () -> { call(); return null; });
    }
}
