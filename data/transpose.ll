; ModuleID = 'transpose.hip'
source_filename = "transpose.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

$_ZZ9transposeILj0ELb0EEvPKfPfjE4tile = comdat any

$_ZZ9transposeILj1ELb0EEvPKfPfjE4tile = comdat any

$_ZZ9transposeILj0ELb1EEvPKfPfjE4tile = comdat any

@_ZZ9transposeILj0ELb0EEvPKfPfjE4tile = linkonce_odr hidden local_unnamed_addr addrspace(3) global [64 x [64 x float]] undef, comdat, align 16, !dbg !0
@_ZZ9transposeILj1ELb0EEvPKfPfjE4tile = linkonce_odr hidden local_unnamed_addr addrspace(3) global [64 x [65 x float]] undef, comdat, align 16, !dbg !35
@_ZZ9transposeILj0ELb1EEvPKfPfjE4tile = linkonce_odr hidden local_unnamed_addr addrspace(3) global [64 x [64 x float]] undef, comdat, align 16, !dbg !57
@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z5plainPKfPfj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !328 {
    #dbg_value(ptr addrspace(1) %0, !330, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !333)
    #dbg_value(ptr addrspace(1) %1, !331, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !333)
    #dbg_value(i32 %2, !332, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !333)
    #dbg_value(ptr addrspace(1) %0, !306, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !334)
    #dbg_value(ptr addrspace(1) %1, !307, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !334)
    #dbg_value(i32 %2, !308, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !334)
  %4 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x(), !dbg !336
    #dbg_value(i32 %4, !309, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !334)
  %5 = tail call noundef i32 @llvm.amdgcn.workgroup.id.x(), !dbg !337
  %6 = shl i32 %5, 6, !dbg !338
    #dbg_value(i32 %6, !310, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !334)
  %7 = tail call noundef i32 @llvm.amdgcn.workgroup.id.y(), !dbg !339
  %8 = shl i32 %7, 6, !dbg !340
    #dbg_value(i32 %8, !311, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !334)
  %9 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y(), !dbg !341
    #dbg_value(i32 %9, !312, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !342)
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ9transposeILj0ELb0EEvPKfPfjE4tile, i32 %4, !dbg !343
    #dbg_value(i32 %9, !312, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !342)
  %11 = icmp samesign ult i32 %9, 64, !dbg !344
  br i1 %11, label %12, label %14, !dbg !346

12:                                               ; preds = %3
  %13 = add i32 %6, %4
  br label %18, !dbg !346

14:                                               ; preds = %18, %3
  fence syncscope("workgroup") release, !dbg !347
  tail call void @llvm.amdgcn.s.barrier(), !dbg !347
  fence syncscope("workgroup") acquire, !dbg !347
    #dbg_value(i32 %9, !314, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !348)
  br i1 %11, label %15, label %40, !dbg !349

15:                                               ; preds = %14
  %16 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ9transposeILj0ELb0EEvPKfPfjE4tile, i32 %4
  %17 = add i32 %8, %4
  br label %29, !dbg !349

18:                                               ; preds = %18, %12
  %19 = phi i32 [ %9, %12 ], [ %27, %18 ]
    #dbg_value(i32 %19, !312, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !342)
  %20 = add nuw nsw i32 %19, %8, !dbg !350
  %21 = mul i32 %20, %2, !dbg !351
  %22 = add i32 %13, %21, !dbg !352
  %23 = zext i32 %22 to i64, !dbg !353
  %24 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %23, !dbg !353
  %25 = load float, ptr addrspace(1) %24, align 4, !dbg !353, !tbaa !354
  %26 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) %10, i32 %19, !dbg !356
  store float %25, ptr addrspace(3) %26, align 4, !dbg !357, !tbaa !354
  %27 = add nuw nsw i32 %19, 4, !dbg !358
    #dbg_value(i32 %27, !312, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !342)
  %28 = icmp samesign ult i32 %19, 60, !dbg !344
  br i1 %28, label %18, label %14, !dbg !346, !llvm.loop !359

29:                                               ; preds = %29, %15
  %30 = phi i32 [ %9, %15 ], [ %38, %29 ]
    #dbg_value(i32 %30, !314, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !348)
  %31 = getelementptr inbounds nuw float, ptr addrspace(3) %16, i32 %30, !dbg !363
  %32 = load float, ptr addrspace(3) %31, align 4, !dbg !363, !tbaa !354
  %33 = add nuw nsw i32 %30, %6, !dbg !365
  %34 = mul i32 %33, %2, !dbg !366
  %35 = add i32 %17, %34, !dbg !367
  %36 = zext i32 %35 to i64, !dbg !368
  %37 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %36, !dbg !368
  store float %32, ptr addrspace(1) %37, align 4, !dbg !369, !tbaa !354
  %38 = add nuw nsw i32 %30, 4, !dbg !370
    #dbg_value(i32 %38, !314, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !348)
  %39 = icmp samesign ult i32 %30, 60, !dbg !371
  br i1 %39, label %29, label %40, !dbg !349, !llvm.loop !372

40:                                               ; preds = %29, %14
  ret void, !dbg !374
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z6paddedPKfPfj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !375 {
    #dbg_value(ptr addrspace(1) %0, !377, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !380)
    #dbg_value(ptr addrspace(1) %1, !378, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !380)
    #dbg_value(i32 %2, !379, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !380)
    #dbg_value(ptr addrspace(1) %0, !39, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !381)
    #dbg_value(ptr addrspace(1) %1, !40, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !381)
    #dbg_value(i32 %2, !41, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !381)
  %4 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x(), !dbg !383
    #dbg_value(i32 %4, !42, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !381)
  %5 = tail call noundef i32 @llvm.amdgcn.workgroup.id.x(), !dbg !384
  %6 = shl i32 %5, 6, !dbg !385
    #dbg_value(i32 %6, !43, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !381)
  %7 = tail call noundef i32 @llvm.amdgcn.workgroup.id.y(), !dbg !386
  %8 = shl i32 %7, 6, !dbg !387
    #dbg_value(i32 %8, !44, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !381)
  %9 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y(), !dbg !388
    #dbg_value(i32 %9, !45, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !389)
  %10 = getelementptr inbounds nuw float, ptr addrspace(3) @_ZZ9transposeILj1ELb0EEvPKfPfjE4tile, i32 %4, !dbg !390
    #dbg_value(i32 %9, !45, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !389)
  %11 = icmp samesign ult i32 %9, 64, !dbg !391
  br i1 %11, label %12, label %14, !dbg !393

12:                                               ; preds = %3
  %13 = add i32 %6, %4
  br label %18, !dbg !393

14:                                               ; preds = %18, %3
  fence syncscope("workgroup") release, !dbg !394
  tail call void @llvm.amdgcn.s.barrier(), !dbg !394
  fence syncscope("workgroup") acquire, !dbg !394
    #dbg_value(i32 %9, !47, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !395)
  br i1 %11, label %15, label %40, !dbg !396

15:                                               ; preds = %14
  %16 = getelementptr inbounds nuw [65 x float], ptr addrspace(3) @_ZZ9transposeILj1ELb0EEvPKfPfjE4tile, i32 %4
  %17 = add i32 %8, %4
  br label %29, !dbg !396

18:                                               ; preds = %18, %12
  %19 = phi i32 [ %9, %12 ], [ %27, %18 ]
    #dbg_value(i32 %19, !45, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !389)
  %20 = add nuw nsw i32 %19, %8, !dbg !397
  %21 = mul i32 %20, %2, !dbg !398
  %22 = add i32 %13, %21, !dbg !399
  %23 = zext i32 %22 to i64, !dbg !400
  %24 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %23, !dbg !400
  %25 = load float, ptr addrspace(1) %24, align 4, !dbg !400, !tbaa !354
  %26 = getelementptr inbounds nuw [65 x float], ptr addrspace(3) %10, i32 %19, !dbg !401
  store float %25, ptr addrspace(3) %26, align 4, !dbg !402, !tbaa !354
  %27 = add nuw nsw i32 %19, 4, !dbg !403
    #dbg_value(i32 %27, !45, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !389)
  %28 = icmp samesign ult i32 %19, 60, !dbg !391
  br i1 %28, label %18, label %14, !dbg !393, !llvm.loop !404

29:                                               ; preds = %29, %15
  %30 = phi i32 [ %9, %15 ], [ %38, %29 ]
    #dbg_value(i32 %30, !47, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !395)
  %31 = getelementptr inbounds nuw float, ptr addrspace(3) %16, i32 %30, !dbg !406
  %32 = load float, ptr addrspace(3) %31, align 4, !dbg !406, !tbaa !354
  %33 = add nuw nsw i32 %30, %6, !dbg !408
  %34 = mul i32 %33, %2, !dbg !409
  %35 = add i32 %17, %34, !dbg !410
  %36 = zext i32 %35 to i64, !dbg !411
  %37 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %36, !dbg !411
  store float %32, ptr addrspace(1) %37, align 4, !dbg !412, !tbaa !354
  %38 = add nuw nsw i32 %30, 4, !dbg !413
    #dbg_value(i32 %38, !47, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !395)
  %39 = icmp samesign ult i32 %30, 60, !dbg !414
  br i1 %39, label %29, label %40, !dbg !396, !llvm.loop !415

40:                                               ; preds = %29, %14
  ret void, !dbg !417
}

; Function Attrs: convergent mustprogress nofree norecurse nounwind
define protected amdgpu_kernel void @_Z7rotatedPKfPfj(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !418 {
    #dbg_value(ptr addrspace(1) %0, !420, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !423)
    #dbg_value(ptr addrspace(1) %1, !421, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !423)
    #dbg_value(i32 %2, !422, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !423)
    #dbg_value(ptr addrspace(1) %0, !61, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !424)
    #dbg_value(ptr addrspace(1) %1, !62, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !424)
    #dbg_value(i32 %2, !63, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !424)
  %4 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x(), !dbg !426
    #dbg_value(i32 %4, !64, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !424)
  %5 = tail call noundef i32 @llvm.amdgcn.workgroup.id.x(), !dbg !427
  %6 = shl i32 %5, 6, !dbg !428
    #dbg_value(i32 %6, !65, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !424)
  %7 = tail call noundef i32 @llvm.amdgcn.workgroup.id.y(), !dbg !429
  %8 = shl i32 %7, 6, !dbg !430
    #dbg_value(i32 %8, !66, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !424)
  %9 = tail call noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y(), !dbg !431
    #dbg_value(i32 %9, !67, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !432)
  %10 = icmp samesign ult i32 %9, 64, !dbg !433
  br i1 %10, label %11, label %13, !dbg !435

11:                                               ; preds = %3
  %12 = add i32 %6, %4
  br label %17, !dbg !435

13:                                               ; preds = %17, %3
  fence syncscope("workgroup") release, !dbg !436
  tail call void @llvm.amdgcn.s.barrier(), !dbg !436
  fence syncscope("workgroup") acquire, !dbg !436
    #dbg_value(i32 %9, !69, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !437)
  br i1 %10, label %14, label %44, !dbg !438

14:                                               ; preds = %13
  %15 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ9transposeILj0ELb1EEvPKfPfjE4tile, i32 %4
  %16 = add i32 %8, %4
  br label %31, !dbg !438

17:                                               ; preds = %17, %11
  %18 = phi i32 [ %9, %11 ], [ %29, %17 ]
    #dbg_value(i32 %18, !67, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !432)
  %19 = add nuw nsw i32 %18, %8, !dbg !439
  %20 = mul i32 %19, %2, !dbg !440
  %21 = add i32 %12, %20, !dbg !441
  %22 = zext i32 %21 to i64, !dbg !442
  %23 = getelementptr inbounds nuw float, ptr addrspace(1) %0, i64 %22, !dbg !442
  %24 = load float, ptr addrspace(1) %23, align 4, !dbg !442, !tbaa !354
  %25 = getelementptr inbounds nuw [64 x float], ptr addrspace(3) @_ZZ9transposeILj0ELb1EEvPKfPfjE4tile, i32 %18, !dbg !443
  %26 = add nuw nsw i32 %18, %4, !dbg !444
  %27 = and i32 %26, 63, !dbg !445
  %28 = getelementptr inbounds nuw float, ptr addrspace(3) %25, i32 %27, !dbg !443
  store float %24, ptr addrspace(3) %28, align 4, !dbg !446, !tbaa !354
  %29 = add nuw nsw i32 %18, 4, !dbg !447
    #dbg_value(i32 %29, !67, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !432)
  %30 = icmp samesign ult i32 %18, 60, !dbg !433
  br i1 %30, label %17, label %13, !dbg !435, !llvm.loop !448

31:                                               ; preds = %31, %14
  %32 = phi i32 [ %9, %14 ], [ %42, %31 ]
    #dbg_value(i32 %32, !69, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !437)
  %33 = add nuw nsw i32 %32, %4, !dbg !450
  %34 = and i32 %33, 63, !dbg !452
  %35 = getelementptr inbounds nuw float, ptr addrspace(3) %15, i32 %34, !dbg !453
  %36 = load float, ptr addrspace(3) %35, align 4, !dbg !453, !tbaa !354
  %37 = add nuw nsw i32 %32, %6, !dbg !454
  %38 = mul i32 %37, %2, !dbg !455
  %39 = add i32 %16, %38, !dbg !456
  %40 = zext i32 %39 to i64, !dbg !457
  %41 = getelementptr inbounds nuw float, ptr addrspace(1) %1, i64 %40, !dbg !457
  store float %36, ptr addrspace(1) %41, align 4, !dbg !458, !tbaa !354
  %42 = add nuw nsw i32 %32, 4, !dbg !459
    #dbg_value(i32 %42, !69, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !437)
  %43 = icmp samesign ult i32 %32, 60, !dbg !460
  br i1 %43, label %31, label %44, !dbg !438, !llvm.loop !461

44:                                               ; preds = %31, %13
  ret void, !dbg !463
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.y() #1

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #2

attributes #0 = { convergent mustprogress nofree norecurse nounwind "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,1024" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx90a" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-fadd-rtn-insts,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn }

!llvm.dbg.cu = !{!11}
!llvm.module.flags = !{!317, !318, !319, !320, !321, !322}
!llvm.ident = !{!323}
!llvm.errno.tbaa = !{!324}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "tile", scope: !2, file: !3, line: 8, type: !74, isLocal: false, isDefinition: true)
!2 = distinct !DISubprogram(name: "transpose<0U, false>", linkageName: "_Z9transposeILj0ELb0EEvPKfPfj", scope: !3, file: !3, line: 7, type: !4, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !316, retainedNodes: !305)
!3 = !DIFile(filename: "transpose.hip", directory: ".", checksumkind: CSK_MD5, checksum: "801373e1ccad86da2d19ac5697c35237")
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6, !9, !10}
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64, dwarfAddressSpace: 1)
!7 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!11 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !12, imports: !76, splitDebugInlining: false, nameTableKind: None)
!12 = !{!0, !13, !16, !18, !24, !28, !35, !57}
!13 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression(DW_OP_constu, 64, DW_OP_stack_value))
!14 = distinct !DIGlobalVariable(name: "SIDE", scope: !11, file: !3, line: 4, type: !15, isLocal: true, isDefinition: true)
!15 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !10)
!16 = !DIGlobalVariableExpression(var: !17, expr: !DIExpression(DW_OP_constu, 4, DW_OP_stack_value))
!17 = distinct !DIGlobalVariable(name: "ROWS", scope: !11, file: !3, line: 4, type: !15, isLocal: true, isDefinition: true)
!18 = !DIGlobalVariableExpression(var: !19, expr: !DIExpression())
!19 = distinct !DIGlobalVariable(name: "threadIdx", linkageName: "_ZL9threadIdx", scope: !11, file: !20, line: 22, type: !21, isLocal: true, isDefinition: true)
!20 = !DIFile(filename: "../ldsviz/inputs/include/hip/device_functions.h", directory: ".")
!21 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !22)
!22 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "ldsviz_threadIdx", file: !20, line: 22, size: 8, flags: DIFlagTypePassByValue, elements: !23, identifier: "_ZTS16ldsviz_threadIdx")
!23 = !{}
!24 = !DIGlobalVariableExpression(var: !25, expr: !DIExpression())
!25 = distinct !DIGlobalVariable(name: "blockIdx", linkageName: "_ZL8blockIdx", scope: !11, file: !20, line: 23, type: !26, isLocal: true, isDefinition: true)
!26 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !27)
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "ldsviz_blockIdx", file: !20, line: 23, size: 8, flags: DIFlagTypePassByValue, elements: !23, identifier: "_ZTS15ldsviz_blockIdx")
!28 = !DIGlobalVariableExpression(var: !29, expr: !DIExpression())
!29 = distinct !DIGlobalVariable(scope: null, file: !20, line: 54, type: !30, isLocal: true, isDefinition: true)
!30 = !DICompositeType(tag: DW_TAG_array_type, baseType: !31, size: 80, elements: !33)
!31 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !32)
!32 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!33 = !{!34}
!34 = !DISubrange(count: 10)
!35 = !DIGlobalVariableExpression(var: !36, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!36 = distinct !DIGlobalVariable(name: "tile", scope: !37, file: !3, line: 8, type: !53, isLocal: false, isDefinition: true)
!37 = distinct !DISubprogram(name: "transpose<1U, false>", linkageName: "_Z9transposeILj1ELb0EEvPKfPfj", scope: !3, file: !3, line: 7, type: !4, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !49, retainedNodes: !38)
!38 = !{!39, !40, !41, !42, !43, !44, !45, !47}
!39 = !DILocalVariable(name: "in", arg: 1, scope: !37, file: !3, line: 7, type: !6)
!40 = !DILocalVariable(name: "out", arg: 2, scope: !37, file: !3, line: 7, type: !9)
!41 = !DILocalVariable(name: "n", arg: 3, scope: !37, file: !3, line: 7, type: !10)
!42 = !DILocalVariable(name: "x", scope: !37, file: !3, line: 9, type: !15)
!43 = !DILocalVariable(name: "left", scope: !37, file: !3, line: 9, type: !15)
!44 = !DILocalVariable(name: "top", scope: !37, file: !3, line: 9, type: !15)
!45 = !DILocalVariable(name: "y", scope: !46, file: !3, line: 10, type: !10)
!46 = distinct !DILexicalBlock(scope: !37, file: !3, line: 10, column: 3)
!47 = !DILocalVariable(name: "y", scope: !48, file: !3, line: 13, type: !10)
!48 = distinct !DILexicalBlock(scope: !37, file: !3, line: 13, column: 3)
!49 = !{!50, !51}
!50 = !DITemplateValueParameter(name: "PAD", type: !10, value: i32 1)
!51 = !DITemplateValueParameter(name: "ROTATE", type: !52, value: i1 false)
!52 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!53 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 133120, elements: !54)
!54 = !{!55, !56}
!55 = !DISubrange(count: 64)
!56 = !DISubrange(count: 65)
!57 = !DIGlobalVariableExpression(var: !58, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!58 = distinct !DIGlobalVariable(name: "tile", scope: !59, file: !3, line: 8, type: !74, isLocal: false, isDefinition: true)
!59 = distinct !DISubprogram(name: "transpose<0U, true>", linkageName: "_Z9transposeILj0ELb1EEvPKfPfj", scope: !3, file: !3, line: 7, type: !4, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, templateParams: !71, retainedNodes: !60)
!60 = !{!61, !62, !63, !64, !65, !66, !67, !69}
!61 = !DILocalVariable(name: "in", arg: 1, scope: !59, file: !3, line: 7, type: !6)
!62 = !DILocalVariable(name: "out", arg: 2, scope: !59, file: !3, line: 7, type: !9)
!63 = !DILocalVariable(name: "n", arg: 3, scope: !59, file: !3, line: 7, type: !10)
!64 = !DILocalVariable(name: "x", scope: !59, file: !3, line: 9, type: !15)
!65 = !DILocalVariable(name: "left", scope: !59, file: !3, line: 9, type: !15)
!66 = !DILocalVariable(name: "top", scope: !59, file: !3, line: 9, type: !15)
!67 = !DILocalVariable(name: "y", scope: !68, file: !3, line: 10, type: !10)
!68 = distinct !DILexicalBlock(scope: !59, file: !3, line: 10, column: 3)
!69 = !DILocalVariable(name: "y", scope: !70, file: !3, line: 13, type: !10)
!70 = distinct !DILexicalBlock(scope: !59, file: !3, line: 13, column: 3)
!71 = !{!72, !73}
!72 = !DITemplateValueParameter(name: "PAD", type: !10, value: i32 0)
!73 = !DITemplateValueParameter(name: "ROTATE", type: !52, value: i1 true)
!74 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 131072, elements: !75)
!75 = !{!55, !55}
!76 = !{!77, !83, !85, !87, !89, !91, !93, !95, !97, !101, !103, !105, !107, !109, !111, !113, !115, !117, !119, !121, !123, !125, !127, !129, !131, !133, !135, !137, !139, !141, !143, !145, !147, !149, !151, !153, !155, !157, !159, !161, !163, !165, !167, !169, !171, !173, !175, !177, !179, !181, !183, !185, !187, !189, !191, !193, !195, !197, !199, !204, !206, !211, !213, !218, !222, !224, !226, !228, !233, !237, !239, !241, !246, !250, !254, !258, !262, !266, !270, !275, !279, !289, !293, !297, !301}
!77 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !79, file: !80, line: 41)
!78 = !DINamespace(name: "std", scope: null)
!79 = !DISubprogram(name: "fabsf", linkageName: "_ZL5fabsff", scope: !80, file: !80, line: 41, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!80 = !DIFile(filename: "../ldsviz/inputs/include/hip/math_functions.h", directory: ".")
!81 = !DISubroutineType(types: !82)
!82 = !{!8, !8}
!83 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !84, file: !80, line: 41)
!84 = !DISubprogram(name: "sqrtf", linkageName: "_ZL5sqrtff", scope: !80, file: !80, line: 41, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!85 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !86, file: !80, line: 41)
!86 = !DISubprogram(name: "floorf", linkageName: "_ZL6floorff", scope: !80, file: !80, line: 41, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!87 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !88, file: !80, line: 41)
!88 = !DISubprogram(name: "ceilf", linkageName: "_ZL5ceilff", scope: !80, file: !80, line: 41, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!89 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !90, file: !80, line: 41)
!90 = !DISubprogram(name: "truncf", linkageName: "_ZL6truncff", scope: !80, file: !80, line: 41, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!91 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !92, file: !80, line: 41)
!92 = !DISubprogram(name: "rintf", linkageName: "_ZL5rintff", scope: !80, file: !80, line: 41, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!93 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !94, file: !80, line: 42)
!94 = !DISubprogram(name: "nearbyintf", linkageName: "_ZL10nearbyintff", scope: !80, file: !80, line: 42, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!95 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !96, file: !80, line: 42)
!96 = !DISubprogram(name: "roundf", linkageName: "_ZL6roundff", scope: !80, file: !80, line: 42, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!97 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !98, file: !80, line: 44)
!98 = !DISubprogram(name: "fminf", linkageName: "_ZL5fminfff", scope: !80, file: !80, line: 44, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!99 = !DISubroutineType(types: !100)
!100 = !{!8, !8, !8}
!101 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !102, file: !80, line: 44)
!102 = !DISubprogram(name: "fmaxf", linkageName: "_ZL5fmaxfff", scope: !80, file: !80, line: 44, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!103 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !104, file: !80, line: 44)
!104 = !DISubprogram(name: "fmodf", linkageName: "_ZL5fmodfff", scope: !80, file: !80, line: 44, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!105 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !106, file: !80, line: 44)
!106 = !DISubprogram(name: "copysignf", linkageName: "_ZL9copysignfff", scope: !80, file: !80, line: 44, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!107 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !108, file: !80, line: 46)
!108 = !DISubprogram(name: "expf", linkageName: "_ZL4expff", scope: !80, file: !80, line: 46, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!109 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !110, file: !80, line: 46)
!110 = !DISubprogram(name: "exp2f", linkageName: "_ZL5exp2ff", scope: !80, file: !80, line: 46, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!111 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !112, file: !80, line: 46)
!112 = !DISubprogram(name: "logf", linkageName: "_ZL4logff", scope: !80, file: !80, line: 46, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!113 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !114, file: !80, line: 46)
!114 = !DISubprogram(name: "log2f", linkageName: "_ZL5log2ff", scope: !80, file: !80, line: 46, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!115 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !116, file: !80, line: 46)
!116 = !DISubprogram(name: "log10f", linkageName: "_ZL6log10ff", scope: !80, file: !80, line: 46, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!117 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !118, file: !80, line: 47)
!118 = !DISubprogram(name: "sinf", linkageName: "_ZL4sinff", scope: !80, file: !80, line: 47, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!119 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !120, file: !80, line: 47)
!120 = !DISubprogram(name: "cosf", linkageName: "_ZL4cosff", scope: !80, file: !80, line: 47, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!121 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !122, file: !80, line: 49)
!122 = !DISubprogram(name: "powf", linkageName: "_ZL4powfff", scope: !80, file: !80, line: 49, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!123 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !124, file: !80, line: 50)
!124 = !DISubprogram(name: "rsqrtf", linkageName: "_ZL6rsqrtff", scope: !80, file: !80, line: 50, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!125 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !126, file: !80, line: 51)
!126 = !DISubprogram(name: "cbrtf", linkageName: "_ZL5cbrtff", scope: !80, file: !80, line: 51, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!127 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !128, file: !80, line: 52)
!128 = !DISubprogram(name: "rcbrtf", linkageName: "_ZL6rcbrtff", scope: !80, file: !80, line: 52, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!129 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !130, file: !80, line: 53)
!130 = !DISubprogram(name: "exp10f", linkageName: "_ZL6exp10ff", scope: !80, file: !80, line: 53, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!131 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !132, file: !80, line: 54)
!132 = !DISubprogram(name: "expm1f", linkageName: "_ZL6expm1ff", scope: !80, file: !80, line: 54, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!133 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !134, file: !80, line: 55)
!134 = !DISubprogram(name: "log1pf", linkageName: "_ZL6log1pff", scope: !80, file: !80, line: 55, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!135 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !136, file: !80, line: 56)
!136 = !DISubprogram(name: "logbf", linkageName: "_ZL5logbff", scope: !80, file: !80, line: 56, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!137 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !138, file: !80, line: 57)
!138 = !DISubprogram(name: "tanf", linkageName: "_ZL4tanff", scope: !80, file: !80, line: 57, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!139 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !140, file: !80, line: 58)
!140 = !DISubprogram(name: "sinpif", linkageName: "_ZL6sinpiff", scope: !80, file: !80, line: 58, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!141 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !142, file: !80, line: 59)
!142 = !DISubprogram(name: "cospif", linkageName: "_ZL6cospiff", scope: !80, file: !80, line: 59, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!143 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !144, file: !80, line: 60)
!144 = !DISubprogram(name: "sinhf", linkageName: "_ZL5sinhff", scope: !80, file: !80, line: 60, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!145 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !146, file: !80, line: 61)
!146 = !DISubprogram(name: "coshf", linkageName: "_ZL5coshff", scope: !80, file: !80, line: 61, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!147 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !148, file: !80, line: 62)
!148 = !DISubprogram(name: "tanhf", linkageName: "_ZL5tanhff", scope: !80, file: !80, line: 62, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!149 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !150, file: !80, line: 63)
!150 = !DISubprogram(name: "asinhf", linkageName: "_ZL6asinhff", scope: !80, file: !80, line: 63, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!151 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !152, file: !80, line: 64)
!152 = !DISubprogram(name: "acoshf", linkageName: "_ZL6acoshff", scope: !80, file: !80, line: 64, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!153 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !154, file: !80, line: 65)
!154 = !DISubprogram(name: "atanhf", linkageName: "_ZL6atanhff", scope: !80, file: !80, line: 65, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!155 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !156, file: !80, line: 67)
!156 = !DISubprogram(name: "asinf", linkageName: "_ZL5asinff", scope: !80, file: !80, line: 67, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!157 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !158, file: !80, line: 67)
!158 = !DISubprogram(name: "acosf", linkageName: "_ZL5acosff", scope: !80, file: !80, line: 67, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!159 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !160, file: !80, line: 67)
!160 = !DISubprogram(name: "atanf", linkageName: "_ZL5atanff", scope: !80, file: !80, line: 67, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!161 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !162, file: !80, line: 67)
!162 = !DISubprogram(name: "erff", linkageName: "_ZL4erfff", scope: !80, file: !80, line: 67, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!163 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !164, file: !80, line: 67)
!164 = !DISubprogram(name: "erfcf", linkageName: "_ZL5erfcff", scope: !80, file: !80, line: 67, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!165 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !166, file: !80, line: 68)
!166 = !DISubprogram(name: "erfcxf", linkageName: "_ZL6erfcxff", scope: !80, file: !80, line: 68, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!167 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !168, file: !80, line: 68)
!168 = !DISubprogram(name: "erfinvf", linkageName: "_ZL7erfinvff", scope: !80, file: !80, line: 68, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!169 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !170, file: !80, line: 68)
!170 = !DISubprogram(name: "erfcinvf", linkageName: "_ZL8erfcinvff", scope: !80, file: !80, line: 68, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!171 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !172, file: !80, line: 68)
!172 = !DISubprogram(name: "normcdff", linkageName: "_ZL8normcdfff", scope: !80, file: !80, line: 68, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!173 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !174, file: !80, line: 68)
!174 = !DISubprogram(name: "normcdfinvf", linkageName: "_ZL11normcdfinvff", scope: !80, file: !80, line: 68, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!175 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !176, file: !80, line: 69)
!176 = !DISubprogram(name: "lgammaf", linkageName: "_ZL7lgammaff", scope: !80, file: !80, line: 69, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!177 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !178, file: !80, line: 69)
!178 = !DISubprogram(name: "tgammaf", linkageName: "_ZL7tgammaff", scope: !80, file: !80, line: 69, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!179 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !180, file: !80, line: 69)
!180 = !DISubprogram(name: "j0f", linkageName: "_ZL3j0ff", scope: !80, file: !80, line: 69, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!181 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !182, file: !80, line: 69)
!182 = !DISubprogram(name: "j1f", linkageName: "_ZL3j1ff", scope: !80, file: !80, line: 69, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!183 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !184, file: !80, line: 69)
!184 = !DISubprogram(name: "y0f", linkageName: "_ZL3y0ff", scope: !80, file: !80, line: 69, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!185 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !186, file: !80, line: 69)
!186 = !DISubprogram(name: "y1f", linkageName: "_ZL3y1ff", scope: !80, file: !80, line: 69, type: !81, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!187 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !188, file: !80, line: 70)
!188 = !DISubprogram(name: "atan2f", linkageName: "_ZL6atan2fff", scope: !80, file: !80, line: 70, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!189 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !190, file: !80, line: 71)
!190 = !DISubprogram(name: "hypotf", linkageName: "_ZL6hypotfff", scope: !80, file: !80, line: 71, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!191 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !192, file: !80, line: 72)
!192 = !DISubprogram(name: "rhypotf", linkageName: "_ZL7rhypotfff", scope: !80, file: !80, line: 72, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!193 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !194, file: !80, line: 73)
!194 = !DISubprogram(name: "fdimf", linkageName: "_ZL5fdimfff", scope: !80, file: !80, line: 73, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!195 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !196, file: !80, line: 74)
!196 = !DISubprogram(name: "remainderf", linkageName: "_ZL10remainderfff", scope: !80, file: !80, line: 74, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!197 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !198, file: !80, line: 75)
!198 = !DISubprogram(name: "nextafterf", linkageName: "_ZL10nextafterfff", scope: !80, file: !80, line: 75, type: !99, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!199 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !200, file: !80, line: 76)
!200 = !DISubprogram(name: "lrintf", linkageName: "_ZL6lrintff", scope: !80, file: !80, line: 76, type: !201, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!201 = !DISubroutineType(types: !202)
!202 = !{!203, !8}
!203 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!204 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !205, file: !80, line: 77)
!205 = !DISubprogram(name: "lroundf", linkageName: "_ZL7lroundff", scope: !80, file: !80, line: 77, type: !201, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!206 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !207, file: !80, line: 78)
!207 = !DISubprogram(name: "llrintf", linkageName: "_ZL7llrintff", scope: !80, file: !80, line: 78, type: !208, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!208 = !DISubroutineType(types: !209)
!209 = !{!210, !8}
!210 = !DIBasicType(name: "long long", size: 64, encoding: DW_ATE_signed)
!211 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !212, file: !80, line: 79)
!212 = !DISubprogram(name: "llroundf", linkageName: "_ZL8llroundff", scope: !80, file: !80, line: 79, type: !208, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!213 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !214, file: !80, line: 80)
!214 = !DISubprogram(name: "ilogbf", linkageName: "_ZL6ilogbff", scope: !80, file: !80, line: 80, type: !215, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!215 = !DISubroutineType(types: !216)
!216 = !{!217, !8}
!217 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!218 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !219, file: !80, line: 81)
!219 = !DISubprogram(name: "isnanf", linkageName: "_ZL6isnanff", scope: !80, file: !80, line: 81, type: !220, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!220 = !DISubroutineType(types: !221)
!221 = !{!52, !8}
!222 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !223, file: !80, line: 82)
!223 = !DISubprogram(name: "isinff", linkageName: "_ZL6isinfff", scope: !80, file: !80, line: 82, type: !220, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!224 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !225, file: !80, line: 83)
!225 = !DISubprogram(name: "isfinitef", linkageName: "_ZL9isfiniteff", scope: !80, file: !80, line: 83, type: !220, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!226 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !227, file: !80, line: 84)
!227 = !DISubprogram(name: "signbitf", linkageName: "_ZL8signbitff", scope: !80, file: !80, line: 84, type: !220, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!228 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !229, file: !80, line: 85)
!229 = !DISubprogram(name: "ldexp", linkageName: "_ZL5ldexpdi", scope: !80, file: !80, line: 85, type: !230, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!230 = !DISubroutineType(types: !231)
!231 = !{!232, !232, !217}
!232 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!233 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !234, file: !80, line: 85)
!234 = !DISubprogram(name: "ldexpf", linkageName: "_ZL6ldexpffi", scope: !80, file: !80, line: 85, type: !235, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!235 = !DISubroutineType(types: !236)
!236 = !{!8, !8, !217}
!237 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !238, file: !80, line: 86)
!238 = !DISubprogram(name: "scalbn", linkageName: "_ZL6scalbndi", scope: !80, file: !80, line: 86, type: !230, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!239 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !240, file: !80, line: 86)
!240 = !DISubprogram(name: "scalbnf", linkageName: "_ZL7scalbnffi", scope: !80, file: !80, line: 86, type: !235, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!241 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !242, file: !80, line: 87)
!242 = !DISubprogram(name: "frexp", linkageName: "_ZL5frexpdPi", scope: !80, file: !80, line: 87, type: !243, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!243 = !DISubroutineType(types: !244)
!244 = !{!232, !232, !245}
!245 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !217, size: 64, dwarfAddressSpace: 1)
!246 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !247, file: !80, line: 87)
!247 = !DISubprogram(name: "frexpf", linkageName: "_ZL6frexpffPi", scope: !80, file: !80, line: 87, type: !248, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!248 = !DISubroutineType(types: !249)
!249 = !{!8, !8, !245}
!250 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !251, file: !80, line: 105)
!251 = !DISubprogram(name: "abs", linkageName: "_ZL3absd", scope: !80, file: !80, line: 103, type: !252, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!252 = !DISubroutineType(types: !253)
!253 = !{!232, !232}
!254 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !255, file: !80, line: 105)
!255 = !DISubprogram(name: "labs", linkageName: "_ZL4labsl", scope: !80, file: !80, line: 104, type: !256, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!256 = !DISubroutineType(types: !257)
!257 = !{!203, !203}
!258 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !259, file: !80, line: 105)
!259 = !DISubprogram(name: "llabs", linkageName: "_ZL5llabsx", scope: !80, file: !80, line: 104, type: !260, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!260 = !DISubroutineType(types: !261)
!261 = !{!210, !210}
!262 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !263, file: !80, line: 105)
!263 = !DISubprogram(name: "fma", linkageName: "_ZL3fmaddd", scope: !80, file: !80, line: 90, type: !264, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!264 = !DISubroutineType(types: !265)
!265 = !{!232, !232, !232, !232}
!266 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !267, file: !80, line: 105)
!267 = !DISubprogram(name: "fmaf", linkageName: "_ZL4fmaffff", scope: !80, file: !80, line: 90, type: !268, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!268 = !DISubroutineType(types: !269)
!269 = !{!8, !8, !8, !8}
!270 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !271, file: !80, line: 105)
!271 = !DISubprogram(name: "modf", linkageName: "_ZL4modfdPd", scope: !80, file: !80, line: 94, type: !272, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!272 = !DISubroutineType(types: !273)
!273 = !{!232, !232, !274}
!274 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !232, size: 64, dwarfAddressSpace: 1)
!275 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !276, file: !80, line: 105)
!276 = !DISubprogram(name: "modff", linkageName: "_ZL5modfffPf", scope: !80, file: !80, line: 94, type: !277, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!277 = !DISubroutineType(types: !278)
!278 = !{!8, !8, !9}
!279 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !280, file: !20, line: 201)
!280 = !DISubprogram(name: "memcpy", linkageName: "_ZL6memcpyPvPKvm", scope: !20, file: !20, line: 184, type: !281, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!281 = !DISubroutineType(types: !282)
!282 = !{!283, !283, !284, !286}
!283 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 1)
!284 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !285, size: 64, dwarfAddressSpace: 1)
!285 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null)
!286 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !287, line: 30, baseType: !288)
!287 = !DIFile(filename: "../ldsviz/inputs/include/hip/hip_common.h", directory: ".")
!288 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!289 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !290, file: !20, line: 201)
!290 = !DISubprogram(name: "memset", linkageName: "_ZL6memsetPvim", scope: !20, file: !20, line: 185, type: !291, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!291 = !DISubroutineType(types: !292)
!292 = !{!283, !283, !217, !286}
!293 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !294, file: !20, line: 201)
!294 = !DISubprogram(name: "malloc", linkageName: "_ZL6mallocm", scope: !20, file: !20, line: 199, type: !295, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!295 = !DISubroutineType(types: !296)
!296 = !{!283, !286}
!297 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !298, file: !20, line: 201)
!298 = !DISubprogram(name: "free", linkageName: "_ZL4freePv", scope: !20, file: !20, line: 200, type: !299, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!299 = !DISubroutineType(types: !300)
!300 = !{null, !283}
!301 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !78, entity: !302, file: !20, line: 201)
!302 = !DISubprogram(name: "abort", linkageName: "_ZL5abortv", scope: !20, file: !20, line: 183, type: !303, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized)
!303 = !DISubroutineType(types: !304)
!304 = !{null}
!305 = !{!306, !307, !308, !309, !310, !311, !312, !314}
!306 = !DILocalVariable(name: "in", arg: 1, scope: !2, file: !3, line: 7, type: !6)
!307 = !DILocalVariable(name: "out", arg: 2, scope: !2, file: !3, line: 7, type: !9)
!308 = !DILocalVariable(name: "n", arg: 3, scope: !2, file: !3, line: 7, type: !10)
!309 = !DILocalVariable(name: "x", scope: !2, file: !3, line: 9, type: !15)
!310 = !DILocalVariable(name: "left", scope: !2, file: !3, line: 9, type: !15)
!311 = !DILocalVariable(name: "top", scope: !2, file: !3, line: 9, type: !15)
!312 = !DILocalVariable(name: "y", scope: !313, file: !3, line: 10, type: !10)
!313 = distinct !DILexicalBlock(scope: !2, file: !3, line: 10, column: 3)
!314 = !DILocalVariable(name: "y", scope: !315, file: !3, line: 13, type: !10)
!315 = distinct !DILexicalBlock(scope: !2, file: !3, line: 13, column: 3)
!316 = !{!72, !51}
!317 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!318 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!319 = !{i32 7, !"Dwarf Version", i32 5}
!320 = !{i32 2, !"Debug Info Version", i32 3}
!321 = !{i32 1, !"wchar_size", i32 4}
!322 = !{i32 8, !"PIC Level", i32 2}
!323 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!324 = !{!325, !325, i64 0}
!325 = !{!"int", !326, i64 0}
!326 = !{!"omnipotent char", !327, i64 0}
!327 = !{!"Simple C++ TBAA"}
!328 = distinct !DISubprogram(name: "plain", linkageName: "_Z5plainPKfPfj", scope: !3, file: !3, line: 17, type: !4, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, retainedNodes: !329)
!329 = !{!330, !331, !332}
!330 = !DILocalVariable(name: "in", arg: 1, scope: !328, file: !3, line: 17, type: !6)
!331 = !DILocalVariable(name: "out", arg: 2, scope: !328, file: !3, line: 17, type: !9)
!332 = !DILocalVariable(name: "n", arg: 3, scope: !328, file: !3, line: 17, type: !10)
!333 = !DILocation(line: 0, scope: !328)
!334 = !DILocation(line: 0, scope: !2, inlinedAt: !335)
!335 = distinct !DILocation(line: 17, column: 66, scope: !328)
!336 = !DILocation(line: 9, column: 22, scope: !2, inlinedAt: !335)
!337 = !DILocation(line: 9, column: 42, scope: !2, inlinedAt: !335)
!338 = !DILocation(line: 9, column: 53, scope: !2, inlinedAt: !335)
!339 = !DILocation(line: 9, column: 67, scope: !2, inlinedAt: !335)
!340 = !DILocation(line: 9, column: 78, scope: !2, inlinedAt: !335)
!341 = !DILocation(line: 10, column: 21, scope: !313, inlinedAt: !335)
!342 = !DILocation(line: 0, scope: !313, inlinedAt: !335)
!343 = !DILocation(line: 10, column: 8, scope: !313, inlinedAt: !335)
!344 = !DILocation(line: 10, column: 36, scope: !345, inlinedAt: !335)
!345 = distinct !DILexicalBlock(scope: !313, file: !3, line: 10, column: 3)
!346 = !DILocation(line: 10, column: 3, scope: !313, inlinedAt: !335)
!347 = !DILocation(line: 12, column: 3, scope: !2, inlinedAt: !335)
!348 = !DILocation(line: 0, scope: !315, inlinedAt: !335)
!349 = !DILocation(line: 13, column: 3, scope: !315, inlinedAt: !335)
!350 = !DILocation(line: 11, column: 52, scope: !345, inlinedAt: !335)
!351 = !DILocation(line: 11, column: 57, scope: !345, inlinedAt: !335)
!352 = !DILocation(line: 11, column: 68, scope: !345, inlinedAt: !335)
!353 = !DILocation(line: 11, column: 44, scope: !345, inlinedAt: !335)
!354 = !{!355, !355, i64 0}
!355 = !{!"float", !326, i64 0}
!356 = !DILocation(line: 11, column: 5, scope: !345, inlinedAt: !335)
!357 = !DILocation(line: 11, column: 42, scope: !345, inlinedAt: !335)
!358 = !DILocation(line: 10, column: 46, scope: !345, inlinedAt: !335)
!359 = distinct !{!359, !346, !360, !361, !362}
!360 = !DILocation(line: 11, column: 71, scope: !313, inlinedAt: !335)
!361 = !{!"llvm.loop.mustprogress"}
!362 = !{!"llvm.loop.unroll.disable"}
!363 = !DILocation(line: 14, column: 37, scope: !364, inlinedAt: !335)
!364 = distinct !DILexicalBlock(scope: !315, file: !3, line: 13, column: 3)
!365 = !DILocation(line: 14, column: 15, scope: !364, inlinedAt: !335)
!366 = !DILocation(line: 14, column: 20, scope: !364, inlinedAt: !335)
!367 = !DILocation(line: 14, column: 30, scope: !364, inlinedAt: !335)
!368 = !DILocation(line: 14, column: 5, scope: !364, inlinedAt: !335)
!369 = !DILocation(line: 14, column: 35, scope: !364, inlinedAt: !335)
!370 = !DILocation(line: 13, column: 46, scope: !364, inlinedAt: !335)
!371 = !DILocation(line: 13, column: 36, scope: !364, inlinedAt: !335)
!372 = distinct !{!372, !349, !373, !361, !362}
!373 = !DILocation(line: 14, column: 72, scope: !315, inlinedAt: !335)
!374 = !DILocation(line: 17, column: 99, scope: !328)
!375 = distinct !DISubprogram(name: "padded", linkageName: "_Z6paddedPKfPfj", scope: !3, file: !3, line: 18, type: !4, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, retainedNodes: !376)
!376 = !{!377, !378, !379}
!377 = !DILocalVariable(name: "in", arg: 1, scope: !375, file: !3, line: 18, type: !6)
!378 = !DILocalVariable(name: "out", arg: 2, scope: !375, file: !3, line: 18, type: !9)
!379 = !DILocalVariable(name: "n", arg: 3, scope: !375, file: !3, line: 18, type: !10)
!380 = !DILocation(line: 0, scope: !375)
!381 = !DILocation(line: 0, scope: !37, inlinedAt: !382)
!382 = distinct !DILocation(line: 18, column: 67, scope: !375)
!383 = !DILocation(line: 9, column: 22, scope: !37, inlinedAt: !382)
!384 = !DILocation(line: 9, column: 42, scope: !37, inlinedAt: !382)
!385 = !DILocation(line: 9, column: 53, scope: !37, inlinedAt: !382)
!386 = !DILocation(line: 9, column: 67, scope: !37, inlinedAt: !382)
!387 = !DILocation(line: 9, column: 78, scope: !37, inlinedAt: !382)
!388 = !DILocation(line: 10, column: 21, scope: !46, inlinedAt: !382)
!389 = !DILocation(line: 0, scope: !46, inlinedAt: !382)
!390 = !DILocation(line: 10, column: 8, scope: !46, inlinedAt: !382)
!391 = !DILocation(line: 10, column: 36, scope: !392, inlinedAt: !382)
!392 = distinct !DILexicalBlock(scope: !46, file: !3, line: 10, column: 3)
!393 = !DILocation(line: 10, column: 3, scope: !46, inlinedAt: !382)
!394 = !DILocation(line: 12, column: 3, scope: !37, inlinedAt: !382)
!395 = !DILocation(line: 0, scope: !48, inlinedAt: !382)
!396 = !DILocation(line: 13, column: 3, scope: !48, inlinedAt: !382)
!397 = !DILocation(line: 11, column: 52, scope: !392, inlinedAt: !382)
!398 = !DILocation(line: 11, column: 57, scope: !392, inlinedAt: !382)
!399 = !DILocation(line: 11, column: 68, scope: !392, inlinedAt: !382)
!400 = !DILocation(line: 11, column: 44, scope: !392, inlinedAt: !382)
!401 = !DILocation(line: 11, column: 5, scope: !392, inlinedAt: !382)
!402 = !DILocation(line: 11, column: 42, scope: !392, inlinedAt: !382)
!403 = !DILocation(line: 10, column: 46, scope: !392, inlinedAt: !382)
!404 = distinct !{!404, !393, !405, !361, !362}
!405 = !DILocation(line: 11, column: 71, scope: !46, inlinedAt: !382)
!406 = !DILocation(line: 14, column: 37, scope: !407, inlinedAt: !382)
!407 = distinct !DILexicalBlock(scope: !48, file: !3, line: 13, column: 3)
!408 = !DILocation(line: 14, column: 15, scope: !407, inlinedAt: !382)
!409 = !DILocation(line: 14, column: 20, scope: !407, inlinedAt: !382)
!410 = !DILocation(line: 14, column: 30, scope: !407, inlinedAt: !382)
!411 = !DILocation(line: 14, column: 5, scope: !407, inlinedAt: !382)
!412 = !DILocation(line: 14, column: 35, scope: !407, inlinedAt: !382)
!413 = !DILocation(line: 13, column: 46, scope: !407, inlinedAt: !382)
!414 = !DILocation(line: 13, column: 36, scope: !407, inlinedAt: !382)
!415 = distinct !{!415, !396, !416, !361, !362}
!416 = !DILocation(line: 14, column: 72, scope: !48, inlinedAt: !382)
!417 = !DILocation(line: 18, column: 100, scope: !375)
!418 = distinct !DISubprogram(name: "rotated", linkageName: "_Z7rotatedPKfPfj", scope: !3, file: !3, line: 19, type: !4, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !11, retainedNodes: !419)
!419 = !{!420, !421, !422}
!420 = !DILocalVariable(name: "in", arg: 1, scope: !418, file: !3, line: 19, type: !6)
!421 = !DILocalVariable(name: "out", arg: 2, scope: !418, file: !3, line: 19, type: !9)
!422 = !DILocalVariable(name: "n", arg: 3, scope: !418, file: !3, line: 19, type: !10)
!423 = !DILocation(line: 0, scope: !418)
!424 = !DILocation(line: 0, scope: !59, inlinedAt: !425)
!425 = distinct !DILocation(line: 19, column: 68, scope: !418)
!426 = !DILocation(line: 9, column: 22, scope: !59, inlinedAt: !425)
!427 = !DILocation(line: 9, column: 42, scope: !59, inlinedAt: !425)
!428 = !DILocation(line: 9, column: 53, scope: !59, inlinedAt: !425)
!429 = !DILocation(line: 9, column: 67, scope: !59, inlinedAt: !425)
!430 = !DILocation(line: 9, column: 78, scope: !59, inlinedAt: !425)
!431 = !DILocation(line: 10, column: 21, scope: !68, inlinedAt: !425)
!432 = !DILocation(line: 0, scope: !68, inlinedAt: !425)
!433 = !DILocation(line: 10, column: 36, scope: !434, inlinedAt: !425)
!434 = distinct !DILexicalBlock(scope: !68, file: !3, line: 10, column: 3)
!435 = !DILocation(line: 10, column: 3, scope: !68, inlinedAt: !425)
!436 = !DILocation(line: 12, column: 3, scope: !59, inlinedAt: !425)
!437 = !DILocation(line: 0, scope: !70, inlinedAt: !425)
!438 = !DILocation(line: 13, column: 3, scope: !70, inlinedAt: !425)
!439 = !DILocation(line: 11, column: 52, scope: !434, inlinedAt: !425)
!440 = !DILocation(line: 11, column: 57, scope: !434, inlinedAt: !425)
!441 = !DILocation(line: 11, column: 68, scope: !434, inlinedAt: !425)
!442 = !DILocation(line: 11, column: 44, scope: !434, inlinedAt: !425)
!443 = !DILocation(line: 11, column: 5, scope: !434, inlinedAt: !425)
!444 = !DILocation(line: 11, column: 25, scope: !434, inlinedAt: !425)
!445 = !DILocation(line: 11, column: 30, scope: !434, inlinedAt: !425)
!446 = !DILocation(line: 11, column: 42, scope: !434, inlinedAt: !425)
!447 = !DILocation(line: 10, column: 46, scope: !434, inlinedAt: !425)
!448 = distinct !{!448, !435, !449, !361, !362}
!449 = !DILocation(line: 11, column: 71, scope: !68, inlinedAt: !425)
!450 = !DILocation(line: 14, column: 57, scope: !451, inlinedAt: !425)
!451 = distinct !DILexicalBlock(scope: !70, file: !3, line: 13, column: 3)
!452 = !DILocation(line: 14, column: 62, scope: !451, inlinedAt: !425)
!453 = !DILocation(line: 14, column: 37, scope: !451, inlinedAt: !425)
!454 = !DILocation(line: 14, column: 15, scope: !451, inlinedAt: !425)
!455 = !DILocation(line: 14, column: 20, scope: !451, inlinedAt: !425)
!456 = !DILocation(line: 14, column: 30, scope: !451, inlinedAt: !425)
!457 = !DILocation(line: 14, column: 5, scope: !451, inlinedAt: !425)
!458 = !DILocation(line: 14, column: 35, scope: !451, inlinedAt: !425)
!459 = !DILocation(line: 13, column: 46, scope: !451, inlinedAt: !425)
!460 = !DILocation(line: 13, column: 36, scope: !451, inlinedAt: !425)
!461 = distinct !{!461, !438, !462, !361, !362}
!462 = !DILocation(line: 14, column: 72, scope: !70, inlinedAt: !425)
!463 = !DILocation(line: 19, column: 100, scope: !418)
