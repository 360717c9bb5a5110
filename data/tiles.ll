; ModuleID = 'tiles.hip'
source_filename = "tiles.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Sample = type { float, i8 }

@_ZZ9neighbourfE4ring = internal unnamed_addr addrspace(3) global [256 x float] undef, align 16, !dbg !0
@_ZZ4flipPfE4tile = internal unnamed_addr addrspace(3) global [64 x [65 x float]] undef, align 16, !dbg !22
@_ZZ5peaksPfPiE5count = internal addrspace(3) global i32 undef, align 4, !dbg !38
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress nofree noinline norecurse nounwind willreturn
define internal fastcc noundef float @_Z9neighbourf(float noundef %0) unnamed_addr #0 !dbg !2 {
    #dbg_value(float %0, !55, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !70)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !71
  %3 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ9neighbourfE4ring, i32 %2, !dbg !72
  store float %0, ptr addrspace(3) %3, align 4, !dbg !73, !tbaa !74
  fence syncscope("workgroup") seq_cst, !dbg !76
  tail call void @llvm.amdgcn.s.barrier(), !dbg !76
  fence syncscope("workgroup") seq_cst, !dbg !76
  %4 = add nuw nsw i32 %2, 1, !dbg !77
  %5 = and i32 %4, 255, !dbg !78
  %6 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ9neighbourfE4ring, i32 %5, !dbg !79
  %7 = load float, ptr addrspace(3) %6, align 4, !dbg !79, !tbaa !74
  ret float %7, !dbg !80
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #1

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z4flipPf(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #3 !dbg !24 {
    #dbg_value(ptr addrspace(1) %0, !29, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !81)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !82
    #dbg_value(i32 %2, !30, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !83)
  %3 = and i32 %2, 63, !dbg !84
  %4 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ4flipPfE4tile, i32 %3, !dbg !84
  %5 = lshr i32 %2, 8, !dbg !84
  %6 = sub nuw nsw i32 16, %5, !dbg !84
  %7 = and i32 %6, 30
  %8 = shl nuw nsw i32 %7, 8
  %9 = add nuw nsw i32 %2, %8
  %10 = insertelement <2 x i32> poison, i32 %2, i64 0
  %11 = shufflevector <2 x i32> %10, <2 x i32> poison, <2 x i32> zeroinitializer
  %12 = add nuw nsw <2 x i32> %11, <i32 0, i32 256>
  br label %13, !dbg !84

13:                                               ; preds = %13, %1
  %14 = phi i32 [ 0, %1 ], [ %28, %13 ]
  %15 = phi <2 x i32> [ %12, %1 ], [ %29, %13 ]
  %16 = zext nneg <2 x i32> %15 to <2 x i64>, !dbg !85
  %17 = extractelement <2 x i64> %16, i64 0
  %18 = extractelement <2 x i64> %16, i64 1
  %19 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %17, !dbg !85
  %20 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %18, !dbg !85
  %21 = load float, ptr addrspace(1) %19, align 4, !dbg !85, !tbaa !74
  %22 = load float, ptr addrspace(1) %20, align 4, !dbg !85, !tbaa !74
  %23 = lshr <2 x i32> %15, splat (i32 6), !dbg !87
  %24 = extractelement <2 x i32> %23, i64 0
  %25 = extractelement <2 x i32> %23, i64 1
  %26 = getelementptr inbounds nuw [65 x float], ptr addrspace(3) %4, i32 %24, !dbg !88
  %27 = getelementptr inbounds nuw [65 x float], ptr addrspace(3) %4, i32 %25, !dbg !88
  store float %21, ptr addrspace(3) %26, align 4, !dbg !89, !tbaa !74
  store float %22, ptr addrspace(3) %27, align 4, !dbg !89, !tbaa !74
  %28 = add nuw i32 %14, 2
  %29 = add nuw nsw <2 x i32> %15, splat (i32 512)
  %30 = icmp eq i32 %28, %7, !dbg !84
  br i1 %30, label %31, label %13, !dbg !84, !llvm.loop !90

31:                                               ; preds = %13
  %32 = icmp eq i32 %6, %7, !dbg !84
  br i1 %32, label %33, label %63, !dbg !84

33:                                               ; preds = %63, %31
  fence syncscope("workgroup") seq_cst, !dbg !95
  tail call void @llvm.amdgcn.s.barrier(), !dbg !95
  fence syncscope("workgroup") seq_cst, !dbg !95
    #dbg_value(i32 %2, !32, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !96)
  %34 = getelementptr inbounds nuw [65 x float], ptr addrspace(3) @_ZZ4flipPfE4tile, i32 %3
  %35 = lshr i32 %2, 8, !dbg !97
  %36 = sub nuw nsw i32 16, %35, !dbg !97
  %37 = and i32 %36, 30
  %38 = shl nuw nsw i32 %37, 8
  %39 = add nuw nsw i32 %2, %38
  %40 = insertelement <2 x i32> poison, i32 %2, i64 0
  %41 = shufflevector <2 x i32> %40, <2 x i32> poison, <2 x i32> zeroinitializer
  %42 = add nuw nsw <2 x i32> %41, <i32 0, i32 256>
  br label %43, !dbg !97

43:                                               ; preds = %43, %33
  %44 = phi i32 [ 0, %33 ], [ %58, %43 ]
  %45 = phi <2 x i32> [ %42, %33 ], [ %59, %43 ]
  %46 = lshr <2 x i32> %45, splat (i32 6), !dbg !98
  %47 = extractelement <2 x i32> %46, i64 0
  %48 = extractelement <2 x i32> %46, i64 1
  %49 = getelementptr inbounds nuw float, ptr addrspace(3) %34, i32 %47, !dbg !100
  %50 = getelementptr inbounds nuw float, ptr addrspace(3) %34, i32 %48, !dbg !100
  %51 = load float, ptr addrspace(3) %49, align 4, !dbg !100, !tbaa !74
  %52 = load float, ptr addrspace(3) %50, align 4, !dbg !100, !tbaa !74
  %53 = zext nneg <2 x i32> %45 to <2 x i64>, !dbg !101
  %54 = extractelement <2 x i64> %53, i64 0
  %55 = extractelement <2 x i64> %53, i64 1
  %56 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %54, !dbg !101
  %57 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %55, !dbg !101
  store float %51, ptr addrspace(1) %56, align 4, !dbg !102, !tbaa !74
  store float %52, ptr addrspace(1) %57, align 4, !dbg !102, !tbaa !74
  %58 = add nuw i32 %44, 2
  %59 = add nuw nsw <2 x i32> %45, splat (i32 512)
  %60 = icmp eq i32 %58, %37, !dbg !97
  br i1 %60, label %61, label %43, !dbg !97, !llvm.loop !103

61:                                               ; preds = %43
  %62 = icmp eq i32 %36, %37, !dbg !97
  br i1 %62, label %72, label %73, !dbg !97

63:                                               ; preds = %31, %63
  %64 = phi i32 [ %70, %63 ], [ %9, %31 ]
    #dbg_value(i32 %64, !30, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !83)
  %65 = zext nneg i32 %64 to i64, !dbg !85
  %66 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %65, !dbg !85
  %67 = load float, ptr addrspace(1) %66, align 4, !dbg !85, !tbaa !74
  %68 = lshr i32 %64, 6, !dbg !87
  %69 = getelementptr inbounds nuw [65 x float], ptr addrspace(3) %4, i32 %68, !dbg !88
  store float %67, ptr addrspace(3) %69, align 4, !dbg !89, !tbaa !74
  %70 = add nuw nsw i32 %64, 256, !dbg !105
    #dbg_value(i32 %70, !30, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !83)
  %71 = icmp samesign ult i32 %64, 3840, !dbg !106
  br i1 %71, label %63, label %33, !dbg !84, !llvm.loop !107

72:                                               ; preds = %73, %61
  ret void, !dbg !108

73:                                               ; preds = %61, %73
  %74 = phi i32 [ %80, %73 ], [ %39, %61 ]
    #dbg_value(i32 %74, !32, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !96)
  %75 = lshr i32 %74, 6, !dbg !98
  %76 = getelementptr inbounds nuw float, ptr addrspace(3) %34, i32 %75, !dbg !100
  %77 = load float, ptr addrspace(3) %76, align 4, !dbg !100, !tbaa !74
  %78 = zext nneg i32 %74 to i64, !dbg !101
  %79 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %78, !dbg !101
  store float %77, ptr addrspace(1) %79, align 4, !dbg !102, !tbaa !74
  %80 = add nuw nsw i32 %74, 256, !dbg !109
    #dbg_value(i32 %80, !32, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !96)
  %81 = icmp samesign ult i32 %74, 3840, !dbg !110
  br i1 %81, label %73, label %72, !dbg !97, !llvm.loop !111
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @_Z5slopePf(ptr addrspace(1) noundef captures(none) %0) local_unnamed_addr #4 !dbg !112 {
    #dbg_value(ptr addrspace(1) %0, !114, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !115)
  %2 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !116
  %3 = zext nneg i32 %2 to i64, !dbg !117
  %4 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %3, !dbg !117
  %5 = load float, ptr addrspace(1) %4, align 4, !dbg !117, !tbaa !74
  %6 = tail call contract fastcc noundef float @_Z9neighbourf(float noundef %5) #7, !dbg !118
  %7 = load float, ptr addrspace(1) %4, align 4, !dbg !119, !tbaa !74
  %8 = fsub contract float %7, %6, !dbg !119
  store float %8, ptr addrspace(1) %4, align 4, !dbg !119, !tbaa !74
  ret void, !dbg !120
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn
define protected amdgpu_kernel void @_Z5peaksPfPi(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) initializes((0, 4)) %1) local_unnamed_addr #4 !dbg !40 {
    #dbg_value(ptr addrspace(1) %0, !45, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !121)
    #dbg_value(ptr addrspace(1) %1, !46, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !121)
  %3 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !122
  %4 = icmp eq i32 %3, 0, !dbg !124
  br i1 %4, label %5, label %6, !dbg !122

5:                                                ; preds = %2
  store i32 0, ptr addrspace(3) @_ZZ5peaksPfPiE5count, align 4, !dbg !125, !tbaa !66
  br label %6, !dbg !126

6:                                                ; preds = %5, %2
  %7 = zext nneg i32 %3 to i64, !dbg !127
  %8 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %7, !dbg !127
  %9 = load float, ptr addrspace(1) %8, align 4, !dbg !127, !tbaa !74
  %10 = tail call contract fastcc noundef float @_Z9neighbourf(float noundef %9) #7, !dbg !129
  %11 = fcmp contract ogt float %9, %10, !dbg !130
  br i1 %11, label %12, label %14, !dbg !127

12:                                               ; preds = %6
  %13 = atomicrmw add ptr addrspace(3) @_ZZ5peaksPfPiE5count, i32 1 monotonic, align 4, !dbg !131, !amdgpu.no.fine.grained.memory !132, !amdgpu.no.remote.memory !132
  br label %14, !dbg !131

14:                                               ; preds = %12, %6
    #dbg_value(ptr addrspace(1) %1, !46, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !121)
    #dbg_value(ptr addrspace(1) %1, !46, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !121)
  fence syncscope("workgroup") seq_cst, !dbg !133
  tail call void @llvm.amdgcn.s.barrier(), !dbg !133
  fence syncscope("workgroup") seq_cst, !dbg !133
  %15 = load i32, ptr addrspace(3) @_ZZ5peaksPfPiE5count, align 4, !dbg !134, !tbaa !66
  store i32 %15, ptr addrspace(1) %1, align 4, !dbg !135, !tbaa !66
  ret void, !dbg !136
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @_Z4pickPfii(ptr addrspace(1) noundef captures(none) %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #5 !dbg !137 {
  %4 = alloca [3 x %struct.Sample], align 16, addrspace(5)
    #dbg_value(ptr addrspace(1) %0, !141, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !152)
    #dbg_value(i32 %1, !142, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !152)
    #dbg_value(i32 %2, !143, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !152)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %4) #8, !dbg !153
    #dbg_declare(ptr addrspace(5) %4, !144, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !154)
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !155
  %6 = zext nneg i32 %5 to i64, !dbg !156
  %7 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %6, !dbg !156
  %8 = load float, ptr addrspace(1) %7, align 4, !dbg !156, !tbaa !74
  %9 = getelementptr inbounds %struct.Sample, ptr addrspace(5) %4, i32 %1, !dbg !157
  store float %8, ptr addrspace(5) %9, align 8, !dbg !158, !tbaa !159
  %10 = getelementptr inbounds nuw i8, ptr addrspace(5) %9, i32 4, !dbg !161
  store i8 1, ptr addrspace(5) %10, align 4, !dbg !162, !tbaa !163
  %11 = getelementptr inbounds %struct.Sample, ptr addrspace(5) %4, i32 %2, !dbg !164
  %12 = load float, ptr addrspace(5) %11, align 8, !dbg !165, !tbaa !159
  %13 = getelementptr inbounds nuw i8, ptr addrspace(5) %11, i32 4, !dbg !166
  %14 = load i8, ptr addrspace(5) %13, align 4, !dbg !166, !tbaa !163
  %15 = sitofp i8 %14 to float, !dbg !167
  %16 = fmul contract float %12, %15, !dbg !168
  store float %16, ptr addrspace(1) %7, align 4, !dbg !169, !tbaa !74
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %4) #8, !dbg !170
  ret void, !dbg !170
}

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #6

attributes #0 = { convergent mustprogress nofree noinline norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent mustprogress nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #4 = { convergent mustprogress nofree norecurse nounwind willreturn "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #5 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #6 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #7 = { convergent nounwind }
attributes #8 = { nounwind }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!59, !60, !61, !62, !63, !64}
!llvm.ident = !{!65}
!llvm.errno.tbaa = !{!66}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "ring", scope: !2, file: !3, line: 5, type: !56, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "neighbour", linkageName: "_Z9neighbourf", scope: !3, file: !3, line: 4, type: !4, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, retainedNodes: !54)
!3 = !DIFile(filename: "tiles.hip", directory: ".", checksumkind: CSK_MD5, checksum: "50b6f198b8ca50e8ab411ff4d7ded787")
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !6}
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !8, globals: !21, splitDebugInlining: false, nameTableKind: None)
!8 = !{!9, !10}
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "dim3", file: !11, line: 18, size: 96, flags: DIFlagTypePassByValue | DIFlagNonTrivial, elements: !12, identifier: "_ZTS4dim3")
!11 = !DIFile(filename: "../ldsviz/inputs/include/hip/hip_runtime.h", directory: ".", checksumkind: CSK_MD5, checksum: "7c3d0985d159bdd0866c9f22003ab892")
!12 = !{!13, !15, !16, !17}
!13 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !10, file: !11, line: 19, baseType: !14, size: 32)
!14 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!15 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !10, file: !11, line: 19, baseType: !14, size: 32, offset: 32)
!16 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !10, file: !11, line: 19, baseType: !14, size: 32, offset: 64)
!17 = !DISubprogram(name: "dim3", linkageName: "_ZN4dim3C4Ejjj", scope: !10, file: !11, line: 20, type: !18, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!18 = !DISubroutineType(types: !19)
!19 = !{null, !20, !14, !14, !14}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer, dwarfAddressSpace: 1)
!21 = !{!0, !22, !38, !47}
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!23 = distinct !DIGlobalVariable(name: "tile", scope: !24, file: !3, line: 12, type: !34, isLocal: true, isDefinition: true)
!24 = distinct !DISubprogram(name: "flip", linkageName: "_Z4flipPf", scope: !3, file: !3, line: 11, type: !25, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, retainedNodes: !28)
!25 = !DISubroutineType(types: !26)
!26 = !{null, !27}
!27 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, dwarfAddressSpace: 1)
!28 = !{!29, !30, !32}
!29 = !DILocalVariable(name: "image", arg: 1, scope: !24, file: !3, line: 11, type: !27)
!30 = !DILocalVariable(name: "i", scope: !31, file: !3, line: 13, type: !14)
!31 = distinct !DILexicalBlock(scope: !24, file: !3, line: 13, column: 3)
!32 = !DILocalVariable(name: "i", scope: !33, file: !3, line: 15, type: !14)
!33 = distinct !DILexicalBlock(scope: !24, file: !3, line: 15, column: 3)
!34 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 133120, elements: !35)
!35 = !{!36, !37}
!36 = !DISubrange(count: 64)
!37 = !DISubrange(count: 65)
!38 = !DIGlobalVariableExpression(var: !39, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!39 = distinct !DIGlobalVariable(name: "count", scope: !40, file: !3, line: 23, type: !9, isLocal: true, isDefinition: true)
!40 = distinct !DISubprogram(name: "peaks", linkageName: "_Z5peaksPfPi", scope: !3, file: !3, line: 22, type: !41, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, retainedNodes: !44)
!41 = !DISubroutineType(types: !42)
!42 = !{null, !27, !43}
!43 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 1)
!44 = !{!45, !46}
!45 = !DILocalVariable(name: "line", arg: 1, scope: !40, file: !3, line: 22, type: !27)
!46 = !DILocalVariable(name: "found", arg: 2, scope: !40, file: !3, line: 22, type: !43)
!47 = !DIGlobalVariableExpression(var: !48, expr: !DIExpression())
!48 = distinct !DIGlobalVariable(scope: null, file: !11, line: 47, type: !49, isLocal: true, isDefinition: true)
!49 = !DICompositeType(tag: DW_TAG_array_type, baseType: !50, size: 80, elements: !52)
!50 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !51)
!51 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!52 = !{!53}
!53 = !DISubrange(count: 10)
!54 = !{!55}
!55 = !DILocalVariable(name: "value", arg: 1, scope: !2, file: !3, line: 4, type: !6)
!56 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 8192, elements: !57)
!57 = !{!58}
!58 = !DISubrange(count: 256)
!59 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!60 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!61 = !{i32 7, !"Dwarf Version", i32 5}
!62 = !{i32 2, !"Debug Info Version", i32 3}
!63 = !{i32 1, !"wchar_size", i32 4}
!64 = !{i32 8, !"PIC Level", i32 2}
!65 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!66 = !{!67, !67, i64 0}
!67 = !{!"int", !68, i64 0}
!68 = !{!"omnipotent char", !69, i64 0}
!69 = !{!"Simple C++ TBAA"}
!70 = !DILocation(line: 0, scope: !2)
!71 = !DILocation(line: 6, column: 8, scope: !2)
!72 = !DILocation(line: 6, column: 3, scope: !2)
!73 = !DILocation(line: 6, column: 21, scope: !2)
!74 = !{!75, !75, i64 0}
!75 = !{!"float", !68, i64 0}
!76 = !DILocation(line: 7, column: 3, scope: !2)
!77 = !DILocation(line: 8, column: 28, scope: !2)
!78 = !DILocation(line: 8, column: 33, scope: !2)
!79 = !DILocation(line: 8, column: 10, scope: !2)
!80 = !DILocation(line: 8, column: 3, scope: !2)
!81 = !DILocation(line: 0, scope: !24)
!82 = !DILocation(line: 13, column: 21, scope: !31)
!83 = !DILocation(line: 0, scope: !31)
!84 = !DILocation(line: 13, column: 3, scope: !31)
!85 = !DILocation(line: 13, column: 80, scope: !86)
!86 = distinct !DILexicalBlock(scope: !31, file: !3, line: 13, column: 3)
!87 = !DILocation(line: 13, column: 64, scope: !86)
!88 = !DILocation(line: 13, column: 57, scope: !86)
!89 = !DILocation(line: 13, column: 78, scope: !86)
!90 = distinct !{!90, !84, !91, !92, !93, !94}
!91 = !DILocation(line: 13, column: 87, scope: !31)
!92 = !{!"llvm.loop.mustprogress"}
!93 = !{!"llvm.loop.unroll.disable"}
!94 = !{!"llvm.loop.isvectorized", i32 1}
!95 = !DILocation(line: 14, column: 3, scope: !24)
!96 = !DILocation(line: 0, scope: !33)
!97 = !DILocation(line: 15, column: 3, scope: !33)
!98 = !DILocation(line: 15, column: 83, scope: !99)
!99 = distinct !DILexicalBlock(scope: !33, file: !3, line: 15, column: 3)
!100 = !DILocation(line: 15, column: 68, scope: !99)
!101 = !DILocation(line: 15, column: 57, scope: !99)
!102 = !DILocation(line: 15, column: 66, scope: !99)
!103 = distinct !{!103, !97, !104, !92, !93, !94}
!104 = !DILocation(line: 15, column: 87, scope: !33)
!105 = !DILocation(line: 13, column: 49, scope: !86)
!106 = !DILocation(line: 13, column: 36, scope: !86)
!107 = distinct !{!107, !84, !91, !92, !93, !94}
!108 = !DILocation(line: 16, column: 1, scope: !24)
!109 = !DILocation(line: 15, column: 49, scope: !99)
!110 = !DILocation(line: 15, column: 36, scope: !99)
!111 = distinct !{!111, !97, !104, !92, !93, !94}
!112 = distinct !DISubprogram(name: "slope", linkageName: "_Z5slopePf", scope: !3, file: !3, line: 18, type: !25, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, retainedNodes: !113)
!113 = !{!114}
!114 = !DILocalVariable(name: "line", arg: 1, scope: !112, file: !3, line: 18, type: !27)
!115 = !DILocation(line: 0, scope: !112)
!116 = !DILocation(line: 19, column: 39, scope: !112)
!117 = !DILocation(line: 19, column: 34, scope: !112)
!118 = !DILocation(line: 19, column: 24, scope: !112)
!119 = !DILocation(line: 19, column: 21, scope: !112)
!120 = !DILocation(line: 20, column: 1, scope: !112)
!121 = !DILocation(line: 0, scope: !40)
!122 = !DILocation(line: 24, column: 7, scope: !123)
!123 = distinct !DILexicalBlock(scope: !40, file: !3, line: 24, column: 7)
!124 = !DILocation(line: 24, column: 19, scope: !123)
!125 = !DILocation(line: 24, column: 31, scope: !123)
!126 = !DILocation(line: 24, column: 25, scope: !123)
!127 = !DILocation(line: 25, column: 7, scope: !128)
!128 = distinct !DILexicalBlock(scope: !40, file: !3, line: 25, column: 7)
!129 = !DILocation(line: 25, column: 27, scope: !128)
!130 = !DILocation(line: 25, column: 25, scope: !128)
!131 = !DILocation(line: 25, column: 57, scope: !128)
!132 = !{}
!133 = !DILocation(line: 26, column: 3, scope: !40)
!134 = !DILocation(line: 27, column: 12, scope: !40)
!135 = !DILocation(line: 27, column: 10, scope: !40)
!136 = !DILocation(line: 28, column: 1, scope: !40)
!137 = distinct !DISubprogram(name: "pick", linkageName: "_Z4pickPfii", scope: !3, file: !3, line: 32, type: !138, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !7, retainedNodes: !140)
!138 = !DISubroutineType(types: !139)
!139 = !{null, !27, !9, !9}
!140 = !{!141, !142, !143, !144}
!141 = !DILocalVariable(name: "line", arg: 1, scope: !137, file: !3, line: 32, type: !27)
!142 = !DILocalVariable(name: "write", arg: 2, scope: !137, file: !3, line: 32, type: !9)
!143 = !DILocalVariable(name: "read", arg: 3, scope: !137, file: !3, line: 32, type: !9)
!144 = !DILocalVariable(name: "recent", scope: !137, file: !3, line: 33, type: !145)
!145 = !DICompositeType(tag: DW_TAG_array_type, baseType: !146, size: 192, elements: !150)
!146 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Sample", file: !3, line: 30, size: 64, flags: DIFlagTypePassByValue, elements: !147, identifier: "_ZTS6Sample")
!147 = !{!148, !149}
!148 = !DIDerivedType(tag: DW_TAG_member, name: "weight", scope: !146, file: !3, line: 30, baseType: !6, size: 32)
!149 = !DIDerivedType(tag: DW_TAG_member, name: "rank", scope: !146, file: !3, line: 30, baseType: !51, size: 8, offset: 32)
!150 = !{!151}
!151 = !DISubrange(count: 3)
!152 = !DILocation(line: 0, scope: !137)
!153 = !DILocation(line: 33, column: 3, scope: !137)
!154 = !DILocation(line: 33, column: 10, scope: !137)
!155 = !DILocation(line: 34, column: 31, scope: !137)
!156 = !DILocation(line: 34, column: 26, scope: !137)
!157 = !DILocation(line: 34, column: 3, scope: !137)
!158 = !DILocation(line: 34, column: 24, scope: !137)
!159 = !{!160, !75, i64 0}
!160 = !{!"_ZTS6Sample", !75, i64 0, !68, i64 4}
!161 = !DILocation(line: 35, column: 17, scope: !137)
!162 = !DILocation(line: 35, column: 22, scope: !137)
!163 = !{!160, !68, i64 4}
!164 = !DILocation(line: 36, column: 23, scope: !137)
!165 = !DILocation(line: 36, column: 36, scope: !137)
!166 = !DILocation(line: 36, column: 58, scope: !137)
!167 = !DILocation(line: 36, column: 45, scope: !137)
!168 = !DILocation(line: 36, column: 43, scope: !137)
!169 = !DILocation(line: 36, column: 21, scope: !137)
!170 = !DILocation(line: 37, column: 1, scope: !137)
